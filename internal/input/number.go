package input

import (
	"bytes"
	"encoding/binary"
	"math"
	"math/bits"
	"strconv"
	"unsafe"
)

// noMark is the decimal mark of a file that has shown none yet. Being a digit,
// it is never found where a mark would stand.
const noMark = '0'

// The powers that a float64 and a uint64 hold exactly.
var (
	powersOf10 = [...]float64{
		1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11,
		1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22,
	}
	powersOf5 = [...]uint64{
		1, 5, 25, 125, 625, 3125, 15625, 78125, 390625, 1953125, 9765625, 48828125, 244140625,
		1220703125, 6103515625, 30517578125, 152587890625, 762939453125, 3814697265625,
		19073486328125, 95367431640625, 476837158203125, 2384185791015625, 11920928955078125,
		59604644775390625, 298023223876953125, 1490116119384765625, 7450580596923828125,
	}
)

// scanNumber reads the decimal number at s[start:], and returns it with the
// index after it, or -1 if there is no finite number. It rounds exactly as
// strconv does, and is faster because it finds the number's end as it goes.
func scanNumber(s []byte, start int, mark byte) (float64, int) {
	if start >= len(s) {
		return 0, -1
	}
	var negative uint64 // not a bool: signs are random, so a branch would be mispredicted
	if s[start] == '-' {
		negative = 1
	}
	i := start + int(negative)
	if s[start] == '+' {
		i++
	}
	var mantissa uint64
	first := i
	for ; i < len(s) && isDigit(s[i]); i++ {
		mantissa = mantissa*10 + uint64(s[i]-'0')
	}
	digits, exponent := i-first, 0
	if i < len(s) && s[i] == mark {
		i++
		fraction, n := i, 8
		for ; n == 8 && i+8 <= len(s); i += n {
			var value uint64
			value, n = leadingDigits(binary.LittleEndian.Uint64(s[i:]))
			mantissa = mantissa*powersOf5[n]<<(n&15) + value
		}
		for ; n == 8 && i < len(s) && isDigit(s[i]); i++ {
			mantissa = mantissa*10 + uint64(s[i]-'0')
		}
		digits, exponent = digits+i-fraction, fraction-i
	}
	if digits == 0 {
		return 0, -1
	}
	for k := first; digits > 19 && k < i && (s[k] == '0' || s[k] == mark); k++ {
		if s[k] == '0' {
			digits-- // leading zeros cannot overflow the mantissa
		}
	}
	if i < len(s) && s[i]|0x20 == 'e' {
		var power int
		if power, i = scanExponent(s, i+1); i < 0 {
			return 0, -1
		}
		exponent += power
	}

	var value float64
	switch {
	case digits > 19 || exponent > 22 || exponent <= -len(powersOf5) || exponent > 0 && mantissa > 1<<53:
		return parseRare(s[start:i], mark, i)
	case exponent >= 0:
		value = float64(mantissa) * powersOf10[exponent]
	case digits <= 15 && exponent >= -22 || mantissa == 0:
		value = float64(int64(mantissa)) / powersOf10[min(-exponent, 22)] // exact operands, so one rounding
	default:
		value = divideByPowerOf10(mantissa, -exponent)
	}
	return math.Float64frombits(math.Float64bits(value) | negative<<63), i
}

func isDigit(c byte) bool { return c-'0' <= 9 }

// leadingDigits returns the value and count of the digits that start eight bytes.
func leadingDigits(word uint64) (value uint64, n int) {
	const each = 0x0101010101010101
	word ^= '0' * each
	n = bits.TrailingZeros64((word+0x76*each|word)&(0x80*each)) >> 3
	word <<= uint(64 - 8*n)
	word = word * (10<<8 + 1) >> 8 & 0x00ff00ff00ff00ff
	word = word * (100<<16 + 1) >> 16 & 0x0000ffff0000ffff
	return word * (10000<<32 + 1) >> 32, n
}

func scanExponent(s []byte, i int) (power, end int) {
	sign := 1
	if i < len(s) && (s[i] == '-' || s[i] == '+') {
		if s[i] == '-' {
			sign = -1
		}
		i++
	}
	first := i
	for ; i < len(s) && isDigit(s[i]); i++ {
		power = min(power*10+int(s[i]-'0'), 1<<40)
	}
	if i == first {
		return 0, -1
	}
	return sign * power, i
}

// divideByPowerOf10 returns m / 10^k = m / 5^k / 2^k, correctly rounded. The
// integer quotient has at least 62 bits, and its last bit records whether
// anything was left over, which is all that rounding to 53 bits needs to know.
func divideByPowerOf10(m uint64, k int) float64 {
	mShift, dShift := bits.LeadingZeros64(m), bits.LeadingZeros64(powersOf5[k])
	m <<= mShift & 63
	quotient, remainder := bits.Div64(m>>2, m<<62, powersOf5[k]<<(dShift&63))
	if remainder != 0 {
		quotient |= 1
	}
	return float64(int64(quotient)) * math.Float64frombits(uint64(1023-62+dShift-mShift-k)<<52)
}

// parseRare leaves very long, large and small numbers to strconv.
func parseRare(number []byte, mark byte, end int) (float64, int) {
	if mark == ',' {
		number = bytes.Replace(number, []byte(","), []byte("."), 1)
	}
	// A copy would be garbage that doubles the heap; the string does not outlive the call.
	value, err := strconv.ParseFloat(unsafe.String(&number[0], len(number)), 64)
	if err != nil {
		return 0, -1
	}
	return value, end
}

// parseNumber reads a cell that holds one finite number.
func parseNumber(cell []byte, mark byte) (float64, bool) {
	if value, end := scanNumber(cell, 0, mark); end == len(cell) {
		return value, true
	}
	cell = tidyNumber(cell)
	value, end := scanNumber(cell, 0, mark)
	return value, end == len(cell)
}

// tidyNumber removes spaces and a trailing comment, and mends a typeset minus.
func tidyNumber(cell []byte) []byte {
	cell, _, _ = bytes.Cut(cell, []byte(" # "))
	cell = bytes.TrimSpace(cell)
	if rest, ok := bytes.CutPrefix(cell, []byte("−")); ok {
		return append([]byte("-"), rest...)
	}
	return cell
}

// wholeNumber reads a cell that holds only digits.
func wholeNumber(cell []byte) (int, bool) {
	if len(cell) == 0 || !isDigit(cell[0]) {
		return 0, false
	}
	n, err := strconv.Atoi(string(cell))
	return n, err == nil
}
