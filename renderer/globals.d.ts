declare module '*.vue' {
  const component: import('vue').DefineComponent
  export default component
}

interface Window {
  parley?: import('../preload/bridge').Bridge
}
