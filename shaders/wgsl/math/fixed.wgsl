// Fixed-point maths in 32-bit integers, which every driver computes alike.
//
// Rounding is to the nearest, with halves away from zero: negating an input negates the result
// exactly, so both ends of a contact agree and piles do not drift.

import package::math::formats::{
    AXIS_BITS, Axis, COARSE_BITS, Coarse, Coarse2, FINE_BITS, FRICTION_BITS, Fine, Fine2, Friction,
    Magnitude, Normal, POSITION_BITS, Packed2, Position, Position2, Q15, Q30, SHARE_BITS, Turns,
};

/// 1 as a share, and as a component of a normal.
const ONE = 1i << SHARE_BITS;
const HALF = ONE / 2;
const ALMOST_ONE = ONE - 1;
/// 1 as a component of an axis.
const ONE_Q30 = 1i << AXIS_BITS;
/// One unit as a position, and as a coarse length.
const UNIT = 1i << POSITION_BITS;
const COARSE_UNIT = 1i << COARSE_BITS;
const QUARTER_TURN = 1u << 30u;

const FINE_SHIFT = FINE_BITS - POSITION_BITS;
const COARSE_SHIFT = POSITION_BITS - COARSE_BITS;
/// Gaps saturate here, which leaves a fine length room for a tick's movement.
const MAX_GAP = 250 * UNIT;
/// What one force adds to a velocity saturates here.
const MAX_CHANGE = 1u << 28u;

/// value × share, for |share| < 2 × ONE. The product is split in halves to stay in 32 bits.
fn scale(value: i32, share: Q15) -> i32 {
    let low = (value & ALMOST_ONE) * share + HALF + ((value ^ share) >> 31u);
    return (value >> SHARE_BITS) * share + (low >> SHARE_BITS);
}

fn scale_vector(vector: vec2i, share: Q15) -> vec2i {
    return vec2(scale(vector.x, share), scale(vector.y, share));
}

/// A vector of `length` in the direction of `normal`.
fn stretch(normal: Normal, length: i32) -> vec2i {
    return vec2(scale(length, normal.x), scale(length, normal.y));
}

/// The component of `vector` along `normal`.
fn dot_q15(vector: vec2i, normal: Normal) -> i32 {
    let high = (vector.x >> SHARE_BITS) * normal.x + (vector.y >> SHARE_BITS) * normal.y;
    let low = (vector.x & ALMOST_ONE) * normal.x + (vector.y & ALMOST_ONE) * normal.y;
    let negative = (high + (low >> SHARE_BITS)) >> 31u;
    return high + ((low + HALF + negative) >> SHARE_BITS);
}

/// A quarter turn anticlockwise.
fn perpendicular(vector: vec2i) -> vec2i {
    return vec2(-vector.y, vector.x);
}

/// parts.x × normal + parts.y × perpendicular(normal).
fn compose(parts: vec2i, normal: Normal) -> vec2i {
    return vec2(dot_q15(parts, vec2(normal.x, -normal.y)), dot_q15(parts, normal.yx));
}

/// The most that friction can hold against a normal impulse, which saturates at 2^27.
fn friction_limit(impulse: Fine, friction: Friction) -> Fine {
    return scale(min(impulse, 1i << 27u) << (SHARE_BITS - FRICTION_BITS), friction);
}

/// The whole 64-bit product, low word first.
fn multiply_wide(a: u32, b: u32) -> vec2u {
    let low = (a & 0xffffu) * (b & 0xffffu);
    let first = (a >> 16u) * (b & 0xffffu) + (low >> 16u);
    let second = (a & 0xffffu) * (b >> 16u) + (first & 0xffffu);
    return vec2(a * b, (a >> 16u) * (b >> 16u) + (first >> 16u) + (second >> 16u));
}

/// The same in two's complement.
fn signed_product(a: i32, b: u32) -> vec2u {
    return multiply_wide(bitcast<u32>(a), b) - vec2(0u, select(0u, b, a < 0));
}

fn add_wide(a: vec2u, b: vec2u) -> vec2u {
    return vec2(a.x + b.x, a.y + b.y + u32(a.x + b.x < a.x));
}

/// Rounded down. The quotient must fit in 32 bits, and the divisor in 31.
fn divide_wide(dividend: vec2u, divisor: u32) -> u32 {
    var rest = dividend.y;
    var quotient = 0u;
    for (var bit = 32u; bit > 0u; bit--) {
        rest = (rest << 1u) | ((dividend.x >> (bit - 1u)) & 1u);
        let fits = u32(rest >= divisor);
        rest -= fits * divisor;
        quotient = (quotient << 1u) | fits;
    }
    return quotient;
}

/// value × factor, where ONE_Q30 is 1.
fn scale_q30(value: i32, factor: Q30) -> i32 {
    let product = multiply_wide(u32(abs(value)), u32(abs(factor)));
    let rounded = add_wide(product, vec2(u32(ONE_Q30 / 2), 0u));
    let size = i32((rounded.y << (32u - AXIS_BITS)) | (rounded.x >> AXIS_BITS));
    return select(size, -size, (value ^ factor) < 0);
}

fn scale_vector_q30(vector: vec2i, factor: Q30) -> vec2i {
    return vec2(scale_q30(vector.x, factor), scale_q30(vector.y, factor));
}

/// Turns `vector` by the angle of `axis`.
fn rotate(vector: vec2i, axis: Axis) -> vec2i {
    return scale_vector_q30(vector, axis.x) + scale_vector_q30(perpendicular(vector), axis.y);
}

fn rotate_back(vector: vec2i, axis: Axis) -> vec2i {
    return rotate(vector, vec2(axis.x, -axis.y));
}

/// The sine, where ONE_Q30 is 1, to within 2^-27.
fn sine(turns: Turns) -> Q30 {
    // Fold into the quarter turn either side of zero, where ONE_Q30 is a quarter turn.
    let far_side = turns - QUARTER_TURN < 2u * QUARTER_TURN;
    let x = bitcast<i32>(select(turns, 2u * QUARTER_TURN - turns, far_side));
    let square = scale_q30(x, x);
    // Taylor's series for sin(πx / 2).
    var sum = scale_q30(61, square) - 3864;
    sum = scale_q30(sum, square) + 172272;
    sum = scale_q30(sum, square) - 5026995;
    sum = scale_q30(sum, square) + 85569306;
    sum = scale_q30(sum, square) - 693598668;
    sum = scale_q30(sum, square) + 1686629713;
    return clamp(scale_q30(sum, x), -ONE_Q30, ONE_Q30);
}

fn cosine(turns: Turns) -> Q30 {
    return sine(turns + QUARTER_TURN);
}

/// Rounded down. A float gives the guess, and integer comparisons make it exact.
fn square_root(value: u32) -> u32 {
    // Adding 2^23 leaves the integer in the low bits, which is cheaper than a saturating cast.
    var root = min(bitcast<u32>(sqrt(f32(value)) + 8388608.0) & 0x1ffffu, 0xffffu);
    root -= u32(root * root > value);
    return root + u32(value - root * root > 2u * root);
}

/// Rounds towards zero. Signed division has been wrong on some drivers.
fn divide(vector: vec2i, divisor: u32) -> vec2i {
    return vec2i(vec2u(abs(vector)) / divisor) * sign(vector);
}

/// part / whole as a share, for part ≤ whole.
fn fraction(part: u32, whole: u32) -> Q15 {
    let spare = max(firstLeadingBit(whole | 1u), SHARE_BITS) - SHARE_BITS;
    return i32(((part >> spare) << SHARE_BITS) / max(whole >> spare, 1u));
}

/// vector / 2^bits, rounded towards zero.
fn shift_down(vector: vec2i, bits: u32) -> vec2i {
    return (abs(vector) >> vec2(bits)) * sign(vector);
}

/// The bits to `shift_down` by, so that vectors up to `length` long can be multiplied.
fn bits_past_product(length: i32) -> u32 {
    return max(firstLeadingBit(u32(length) | 1u), 13u) - 13u;
}

/// No less than the length, and at most 12% more. It obeys the triangle inequality.
fn approx_length(vector: vec2i) -> i32 {
    let size = abs(vector);
    return max(size.x, size.y) + ((min(size.x, size.y) + 1) >> 1u);
}

/// Whether `vector` is no longer than `radius`, exactly.
fn within(vector: vec2i, radius: u32) -> bool {
    let size = vec2u(abs(vector));
    let square = add_wide(multiply_wide(size.x, size.x), multiply_wide(size.y, size.y));
    let limit = multiply_wide(radius, radius);
    return square.y < limit.y || (square.y == limit.y && square.x <= limit.x);
}

/// A direction, and a length of mantissa × 2^exponent, each good to about 1 part in 8,000.
struct Polar {
    normal: Normal,
    mantissa: u32,
    /// 2^30 / mantissa.
    inverse: u32,
    exponent: i32,
}

/// The zero vector has a zero normal.
fn polar(vector: vec2i) -> Polar {
    let size = vec2u(abs(vector));
    let exponent = i32(firstLeadingBit(size.x | size.y | 1u)) - 14;
    let top = (size << vec2(u32(max(-exponent, 0)))) >> vec2(u32(max(exponent, 0)));
    let mantissa = square_root(top.x * top.x + top.y * top.y);
    let inverse = u32(ONE_Q30) / max(mantissa, u32(HALF));
    let normal = min(vec2i((top * inverse + u32(HALF)) >> vec2(SHARE_BITS)), vec2(ALMOST_ONE));
    return Polar(normal * sign(vector), mantissa, inverse, exponent);
}

fn length_of(vector: Polar) -> u32 {
    return (vector.mantissa << u32(max(vector.exponent, 0))) >> u32(max(-vector.exponent, 0));
}

/// How far `offset` reaches along `normal`, less `reach`: from positions, to a fine length.
///
/// Piles hum unless this has full precision, so it takes back both the rounding of the dot
/// product and the error in the normal's length.
fn gap_along(offset: Position2, normal: Normal, reach: Position) -> Fine {
    let extent = dot_q15(offset, normal);
    // These wrap, but what is left of them is small and exact.
    let rounding = offset.x * normal.x + offset.y * normal.y - (extent << SHARE_BITS);
    let excess = normal.x * normal.x + normal.y * normal.y - ONE_Q30;
    let lengthened = scale(reach, excess >> (SHARE_BITS + 1u - FINE_SHIFT));
    let gap = to_fine(clamp(extent - reach, -MAX_GAP, MAX_GAP));
    return gap + (rounding >> (SHARE_BITS - FINE_SHIFT)) - lengthened;
}

/// value / 2^shift, rounded up as often as its fraction says when `dither` is uniform.
fn dithered(value: i32, shift: i32, dither: u32) -> i32 {
    var size = u32(abs(value));
    if shift > 0 {
        let bits = u32(min(shift, 31));
        size = ((size >> min(u32(shift) - bits, 31u)) + (dither >> (32u - bits))) >> bits;
    } else {
        let bits = u32(min(-shift, 28));
        size = min(size, MAX_CHANGE >> bits) << bits;
    }
    return i32(min(size, MAX_CHANGE)) * sign(value);
}

fn mantissa_of(magnitude: Magnitude) -> i32 {
    return magnitude & ~0xffi;
}

fn shift_of(magnitude: Magnitude) -> i32 {
    return (magnitude << 24u) >> 24u;
}

/// magnitude × shares.
fn accelerate(magnitude: Magnitude, shares: Normal, dither: u32) -> Fine2 {
    let change = stretch(shares, mantissa_of(magnitude));
    let shift = shift_of(magnitude);
    return vec2(dithered(change.x, shift, dither), dithered(change.y, shift, dither));
}

/// The product of two magnitudes, as a whole number.
fn product_of(a: Magnitude, b: Magnitude) -> i32 {
    let shift = shift_of(a) + shift_of(b) - i32(AXIS_BITS);
    return dithered(scale_q30(mantissa_of(a), mantissa_of(b)), shift, 1u << 31u);
}

/// magnitude / distance².
fn inverse_square(magnitude: Magnitude, distance: Polar) -> Magnitude {
    // 2^57 / mantissa², which is as large as a factor of `scale_q30` can safely be.
    let factor = (distance.inverse * (distance.inverse >> 1u)) >> 2u;
    let shift = shift_of(magnitude) + 2 * distance.exponent + 27;
    let mantissa = scale_q30(mantissa_of(magnitude), i32(factor));
    return mantissa_of(mantissa) | (min(shift, 127) & 0xff);
}

/// What `value` loses at `rate`, a magnitude below 1.
fn decay(value: Fine, rate: Magnitude, dither: u32) -> Fine {
    return dithered(scale(value, rate >> SHARE_BITS), shift_of(rate) - i32(AXIS_BITS), dither);
}

fn to_fine(position: Position) -> Fine {
    return position << FINE_SHIFT;
}

fn vector_to_fine(position: Position2) -> Fine2 {
    return position << vec2(FINE_SHIFT);
}

/// Rounded towards zero.
fn to_position(fine: Fine2) -> Position2 {
    return shift_down(fine, FINE_SHIFT);
}

/// Splits a fine length into a position, in xy, and the fine length left over, in zw.
fn split_fine(fine: Fine2) -> vec4i {
    return vec4(fine >> vec2(FINE_SHIFT), fine & vec2((1i << FINE_SHIFT) - 1));
}

/// Rounded down.
fn to_coarse(position: Position2) -> Coarse2 {
    return position >> vec2(COARSE_SHIFT);
}

fn to_coarse_above(position: Position) -> Coarse {
    return -(-position >> COARSE_SHIFT);
}

fn pack_pair(pair: vec2i) -> Packed2 {
    return bitcast<u32>((pair.x & 0xffff) | (pair.y << 16u));
}

fn unpack_pair(packed: Packed2) -> vec2i {
    return bitcast<vec2i>(vec2(packed << 16u, packed)) >> vec2(16u);
}

fn unpack_unsigned_pair(packed: Packed2) -> vec2i {
    return vec2i(vec2(packed & 0xffffu, packed >> 16u));
}

/// Folds `word` into a hash, so that each bit of either flips about half of the result's.
fn mix_hash(hash: u32, word: u32) -> u32 {
    var mixed = (hash ^ word) + 0x9e3779b9u;
    mixed = (mixed ^ (mixed >> 16u)) * 0x85ebca6bu;
    mixed = (mixed ^ (mixed >> 13u)) * 0xc2b2ae35u;
    return mixed ^ (mixed >> 16u);
}
