//! The parser's step of slots, on one page: masks find the numbers' ends, and vectors convert eight at once.
//!
//! The masks are simdjson's idea, and the multiplies Wojciech Muła's. The tuned form of this loop is
//! `src/kernel/scan/methods/slots.rs` with `convert.rs`.

use std::arch::x86_64::*;

/// The bytes whose numbers are gathered before any is converted, so that the slots stay in the first cache.
const STRETCH: usize = 4096;

pub fn is_supported() -> bool {
    is_x86_feature_detected!("avx2") && is_x86_feature_detected!("bmi1") && is_x86_feature_detected!("popcnt")
}

/// Takes numbers of up to eight digits. `numbers` needs seven spare entries.
pub fn vector_slots(text: &[u8], numbers: &mut [u32]) -> usize {
    assert!(is_supported());
    // SAFETY: the CPU has these features.
    unsafe { by_stretches(text, numbers) }
}

#[target_feature(enable = "avx2,bmi1,popcnt")]
fn by_stretches(text: &[u8], numbers: &mut [u32]) -> usize {
    let mut slots = [[0; 8]; STRETCH / 2 + 8];
    let mut count = 0;
    for start in (0..text.len()).step_by(STRETCH) {
        let mut filled = 0;
        for at in (start..text.len().min(start + STRETCH)).step_by(64) {
            let slots = &mut slots[filled..];
            // A window comes with the eight bytes before it. At the text's ends, blanks stand in.
            filled += match text.get(at.wrapping_sub(8)..).and_then(<[u8]>::first_chunk) {
                Some(window) => gather(window, slots),
                None => gather(
                    &std::array::from_fn(|i| *text.get((at + i).wrapping_sub(8)).unwrap_or(&b' ')),
                    slots,
                ),
            };
        }
        let eights = numbers[count..].as_chunks_mut().0.iter_mut();
        for (slots, numbers) in slots[..filled.next_multiple_of(8)].as_chunks().0.iter().zip(eights) {
            *numbers = convert(slots);
        }
        count += filled;
    }
    count
}

/// Copies the eight bytes before each number's end into a slot, and returns how many numbers end here.
#[target_feature(enable = "avx2,bmi1,popcnt")]
fn gather(window: &[u8; 8 + 64], slots: &mut [[u8; 8]]) -> usize {
    let digits_at = |at: usize| {
        let bytes = bytemuck::pod_read_unaligned(&window[at..at + 32]);
        u64::from(_mm256_movemask_epi8(_mm256_cmpgt_epi8(bytes, _mm256_set1_epi8(b'0' as i8 - 1))) as u32)
    };
    let digits = digits_at(8) | digits_at(40) << 32;
    let mut ends = (digits << 1 | u64::from(window[7].is_ascii_digit())) & !digits;
    let count = ends.count_ones() as usize;
    for slot in &mut slots[..count] {
        *slot = *window[ends.trailing_zeros() as usize..].first_chunk().unwrap();
        ends &= ends - 1;
    }
    count
}

#[target_feature(enable = "avx2")]
fn convert(slots: &[[u8; 8]; 8]) -> [u32; 8] {
    let [first, second] = bytemuck::cast::<_, [__m256i; 2]>(*slots).map(|four| {
        // Each blank hides itself and all the bytes before it in its slot.
        let mut hidden = _mm256_cmpgt_epi8(_mm256_set1_epi8(b'0' as i8), four);
        hidden = _mm256_or_si256(hidden, _mm256_srli_epi64::<8>(hidden));
        hidden = _mm256_or_si256(hidden, _mm256_srli_epi64::<16>(hidden));
        hidden = _mm256_or_si256(hidden, _mm256_srli_epi64::<32>(hidden));
        let digits = _mm256_andnot_si256(hidden, _mm256_and_si256(four, _mm256_set1_epi8(0x0f)));
        let twos = _mm256_maddubs_epi16(digits, _mm256_set1_epi16(1 << 8 | 10));
        _mm256_madd_epi16(twos, _mm256_set1_epi32(1 << 16 | 100))
    });
    let fours = _mm256_packus_epi32(first, second);
    let eights = _mm256_madd_epi16(fours, _mm256_set1_epi32(1 << 16 | 10_000));
    // The pack works within each half of a vector, which has swapped the middle pairs.
    bytemuck::cast(_mm256_permute4x64_epi64::<0b11_01_10_00>(eights))
}
