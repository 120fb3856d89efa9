//! Which numbers a column of 64-bit floats can take without changing them.

/// Above this, floats skip some whole numbers.
pub(crate) const LARGEST_INTEGER: u64 = 1 << f64::MANTISSA_DIGITS;

/// Whether a JSON number has a fraction or an exponent.
pub(crate) fn is_decimal(number: &[u8]) -> bool {
    memchr::memchr3(b'.', b'e', b'E', number).is_some()
}

/// Whether a JSON number is the same number after it has been a float. `0.1` is, and `0.10000000000000000001` is not.
pub(crate) fn fits_float(number: &[u8]) -> bool {
    let has_exponent = || number.iter().any(|byte| matches!(byte, b'e' | b'E'));
    if number.len() <= f64::DIGITS as usize && !has_exponent() {
        return true;
    }
    let Ok(text) = str::from_utf8(number) else { return false };
    if !is_decimal(number) {
        return text.parse::<i64>().is_ok_and(|integer| integer.unsigned_abs() <= LARGEST_INTEGER);
    }
    let Some(float) = text.parse::<f64>().ok().filter(|float| float.is_finite()) else { return false };
    let mut shortest = Vec::with_capacity(number.len());
    // Writing to a vector cannot fail.
    let _ = serde_json::to_writer(&mut shortest, &float);
    shortest == number || significant_digits(&shortest) == significant_digits(number)
}

/// A number's digits without its sign, point, exponent and outer zeros. For `-0.0120e5` they are `12`.
fn significant_digits(number: &[u8]) -> String {
    let text = String::from_utf8_lossy(number);
    let mantissa = text.split(['e', 'E']).next().unwrap_or_default();
    mantissa.replace(['-', '.'], "").trim_matches('0').into()
}
