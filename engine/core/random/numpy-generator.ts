// The PCG64 stream of numpy-ts, in a module of its own so that it is loaded on demand. It comes from inside the
// package, whose version is pinned: the public generator brings megabytes of linear algebra with it, and saves and
// restores its state around every draw. A test holds the two to the same draws.
export {
  fillStandardNormalPCG as normals,
  initPCG64FromSeed as start,
  pcg64BoundedUint64 as bounded,
  pcg64Float64 as uniform,
} from '../../../node_modules/numpy-ts/dist/esm/common/wasm/rng.js'
