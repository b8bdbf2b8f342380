//! A C record's members as a tree, with places counted from the start of the record.

use c_layout_core::{Type, TypeId};

use super::Header;
use crate::engine::collections::Index;

pub struct Node {
    /// The path from the record, as in `st_atim.tv_sec`. Empty for an anonymous member or an unnamed bit-field.
    pub name: String,
    pub ty: TypeId,
    pub bit_offset: u64,
    pub bit_size: u64,
    pub is_bit_field: bool,
    pub parent: usize,
    /// Listed from the start for an anonymous member, and for a named one once a path leads into it.
    pub children: Vec<usize>,
}

impl Node {
    pub fn is_anonymous(&self) -> bool {
        self.name.is_empty() && !self.is_bit_field
    }
}

pub struct Members {
    /// The first is the record itself. A parent comes before its children.
    pub nodes: Vec<Node>,
    by_name: Index,
    /// How many of the nodes `by_name` covers. A binding with C's names in C's order never fills it.
    indexed: usize,
}

impl Members {
    pub fn new(header: &Header, ty: TypeId) -> Self {
        let root = Node {
            name: String::new(),
            ty,
            bit_offset: 0,
            bit_size: 0,
            is_bit_field: false,
            parent: 0,
            children: Vec::new(),
        };
        let mut members = Self { nodes: vec![root], by_name: Index::default(), indexed: 0 };
        members.open(header, 0, "");
        members
    }

    fn open(&mut self, header: &Header, parent: usize, prefix: &str) {
        let Type::Record(id) = header.resolved(self.nodes[parent].ty) else { return };
        for member in &header.unit.types()[id].members {
            let index = self.nodes.len();
            self.nodes[parent].children.push(index);
            self.nodes.push(Node {
                name: match member.name {
                    Some(name) => prefix.to_owned() + header.unit.name(name),
                    None => String::new(),
                },
                ty: member.ty,
                bit_offset: self.nodes[parent].bit_offset + member.bit_offset,
                bit_size: member.bit_size,
                is_bit_field: member.bit_width.is_some(),
                parent,
                children: Vec::new(),
            });
            if member.name.is_none() && member.bit_width.is_none() {
                self.open(header, index, prefix);
            }
        }
    }

    pub fn open_named(&mut self, header: &Header, node: usize) {
        if self.nodes[node].children.is_empty() {
            self.open(header, node, &format!("{}.", self.nodes[node].name));
        }
    }

    /// The member at a dotted path.
    pub fn find(&mut self, header: &Header, path: &str) -> Option<usize> {
        if let Some((outer, _)) = path.rsplit_once('.') {
            let parent = self.find(header, outer)?;
            self.open_named(header, parent);
        }
        while let Some(node) = self.nodes.get(self.indexed) {
            if !node.name.is_empty() {
                self.by_name.add(&node.name, self.indexed);
            }
            self.indexed += 1;
        }
        self.by_name.get(path).first().copied()
    }

    /// The named members of `node`, and of the anonymous members in it.
    pub fn names_in(&self, node: usize) -> Vec<&str> {
        let mut names = Vec::new();
        for &child in &self.nodes[node].children {
            match self.nodes[child].name.as_str() {
                "" => names.append(&mut self.names_in(child)),
                name => names.push(name),
            }
        }
        names
    }
}
