//! Checks a struct or union.

use super::placement::{self, Header};
use super::report::report;
use super::spec::Spec;
use super::table::Types;

/// `expected` is C's size, alignment and offsets where those and the types settle the matter, and else empty.
///
/// `spec` holds a `Header`, the `N` fields, the `M` members, and the candidates for pairing by place.
#[track_caller]
pub const fn record<T, const N: usize, const M: usize>(
    types: Types,
    offsets: [usize; N],
    expected: &[u64],
    spec: &'static str,
) {
    let (size, align) = (size_of::<T>() as u64, align_of::<T>() as u64);
    if let ([c_size, c_align, c_offsets @ ..], true) = (expected, types.all_agree) {
        let mut index = 0;
        while index < N && offsets[index] as u64 == c_offsets[index] {
            index += 1;
        }
        if index == N && size == *c_size && align == *c_align {
            return;
        }
    }
    let mut spec = Spec::new(spec);
    let header = Header::read(&mut spec, size, align);
    if header.may_be_opaque && size == 0 {
        return;
    }
    let mut fields = placement::read_fields(&mut spec, types, &offsets);
    let mut members = placement::read_members::<M>(&mut spec, &fields);
    placement::pair_by_place(&mut spec, types, &mut fields, &mut members);
    let is_right = placement::settle(&mut fields, &mut members);
    if !is_right || size != header.c_size || align != header.c_align || !header.faults.is_empty() {
        report(&header, &fields, &members);
    }
}
