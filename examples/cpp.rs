//! Guards C++ plain data. Run it with `cargo run --example cpp`.

use c_layout::c_layout;

#[c_layout(
    "namespace audio {
         enum class Layout : uint8_t { Mono = 1, Stereo = 2 };
         class Format {
         public:
             Layout layout = Layout::Stereo;
             bool interleaved;
             char16_t tag[2];
             alignas(8) uint32_t rate;
             uint32_t frame_size() const;
             static const int max_rate = 192000;
         };
     }",
    flags = "-x c++",
    name = "audio::Format"
)]
#[repr(C, align(8))]
struct Format {
    layout: u8,
    interleaved: bool,
    tag: [u16; 2],
    _pad: [u8; 2],
    rate: u32,
}

fn main() {
    println!("audio::Format ({} bytes) matches C++.", size_of::<Format>());
}
