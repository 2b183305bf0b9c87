// What the kernel can ask of the program that runs it. `Host` in ../workspace.ts is the other side.
export declare function onOfferSought(): void
export declare function value(position: i32, player: i32, byPayoff: bool): f64
export declare function afterBestOffer(position: i32, turn: i32, counterpart: i32): i32
