//! A tree node that keeps its colour and a mark in the low bits of its parent pointer.
//!
//! Run with `cargo run --example tagged_pointer`.

use std::ptr;

use c_layout::PointerIntPair;

/// `llvm::PointerIntPair<Node *, 1>`: the parent, and whether this node is red.
type Coloured = PointerIntPair<*const Node, 1>;

#[repr(C)]
struct Node {
    /// `llvm::PointerIntPair<Coloured, 1>`: the same word, and whether a search has been here.
    parent: PointerIntPair<Coloured, 1>,
    key: u32,
}

fn main() {
    let root = Node { parent: PointerIntPair::default(), key: 1 };
    let mut leaf = Node { parent: PointerIntPair::new(Coloured::new(&root, 1), 0), key: 2 };
    leaf.parent.set_int(1);

    let coloured = leaf.parent.pointer();
    assert!(ptr::eq(coloured.pointer(), &root));
    println!("node {} is under node {} at {:p}", leaf.key, root.key, coloured.pointer());
    println!("red: {}, visited: {}, word: {:p}", coloured.int(), leaf.parent.int(), leaf.parent.to_opaque());

    if let Err(error) = Coloured::try_new(&root, 2) {
        println!("a third colour: {error}");
    }
}
