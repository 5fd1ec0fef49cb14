// Package portable has elementary functions that give the same bits on every
// processor, which package math's do not: some are in assembly, and the rest are
// compiled with fused multiplication and addition where a processor has it.
// The coefficients are the minimax ones of Cephes (Sincos, Atan, Tanh) and fdlibm (Exp2, Log).
package portable

import "math"

// ln 2 in two parts, of which the first can be multiplied by an exponent exactly.
const ln2High, ln2Low = 6.93147180369123816490e-01, 1.90821492927058770002e-10

// horner is the polynomial with these coefficients, the highest power's first.
func horner(x float64, coefficients ...float64) float64 {
	sum := coefficients[0]
	for _, c := range coefficients[1:] {
		sum = float64(sum*x) + c
	}
	return sum
}

// Sincos is the sine and the cosine of x.
func Sincos(x float64) (sin, cos float64) {
	size := math.Abs(x)
	if !(size < 1<<29) { // three parts of π/4 no longer reduce it exactly
		return math.Sincos(x)
	}
	quarters := (int(size*(4/math.Pi)) + 1) / 2 // the nearest number of right angles
	n := float64(2 * quarters)
	r := size - float64(n*7.85398125648498535156e-1) - float64(n*3.77489470793079817668e-8) - float64(n*2.69515142907905952645e-15)
	square := float64(r * r)
	sin = r + float64(r*square*horner(square, 1.58962301576546568060e-10, -2.50507477628578072866e-8,
		2.75573136213857245213e-6, -1.98412698295895385996e-4, 8.33333333332211858878e-3, -1.66666666666666307295e-1))
	cos = 1 - float64(square/2) + float64(square*square*horner(square, -1.13585365213876817300e-11, 2.08757008419747316778e-9,
		-2.75573141792967388112e-7, 2.48015872888517045348e-5, -1.38888888888730564116e-3, 4.16666666666665929218e-2))
	for range quarters % 4 {
		sin, cos = cos, -sin
	}
	if math.Signbit(x) {
		sin = -sin
	}
	return sin, cos
}

// Sin is the sine of x.
func Sin(x float64) float64 {
	sin, _ := Sincos(x)
	return sin
}

// Cos is the cosine of x.
func Cos(x float64) float64 {
	_, cos := Sincos(x)
	return cos
}

// Exp is e^x, by Shibata's method: a series for a sixteenth of the reduced argument, squared four times.
// The last steps round once, as on the amd64 processors whose numbers links hold.
func Exp(x float64) float64 {
	if !(math.Abs(x) < 746) { // 0, infinite or no number
		return math.Exp(x)
	}
	k := math.RoundToEven(x * math.Log2E)
	r := float64((x - float64(k*0.69314718055966295651160180568695068359375) - float64(k*0.28235290563031577122588448175013436025525412068e-12)) / 16)
	series := horner(r, 1./40320, 1./5040, 1./720, 1./120, 1./24, 1./6)
	excess := float64(r * multiplyAdd(r, multiplyAdd(r, series, 0.5), 1)) // over 1
	for range 3 {
		excess = float64(excess * (excess + 2))
	}
	return math.Ldexp(multiplyAdd(excess, excess+2, 1), int(k))
}

// multiplyAdd is a×b + c, rounded once, where the product is smaller than c. It is
// Dekker's exact product, since math.FMA is slow in WebAssembly.
func multiplyAdd(a, b, c float64) float64 {
	aHigh, bHigh := upperHalf(a), upperHalf(b)
	aLow, bLow := a-aHigh, b-bHigh
	product := float64(a * b)
	lost := float64(aHigh*bHigh) - product + float64(aHigh*bLow) + float64(aLow*bHigh) + float64(aLow*bLow)
	sum := c + product
	return sum + (c - sum + product + lost)
}

// upperHalf is v rounded to 26 bits.
func upperHalf(v float64) float64 {
	scaled := float64(v * (1<<27 + 1))
	return scaled - (scaled - v)
}

// Exp2 is 2^x.
func Exp2(x float64) float64 {
	if !(math.Abs(x) < 1076) {
		return math.Exp2(x)
	}
	k := math.Round(x)
	high, low := float64((x-k)*ln2High), float64((k-x)*ln2Low)
	r := high - low
	c := r - float64(r*r*horner(r*r, 4.13813679705723846039e-08, -1.65339022054652515390e-06,
		6.61375632143793436117e-05, -2.77777777770155933842e-03, 1.66666666666666657415e-01))
	return math.Ldexp(1-(low-r*c/(2-c)-high), int(k))
}

// Log is the natural logarithm of x.
func Log(x float64) float64 {
	if !(x > 0 && x <= math.MaxFloat64) {
		return math.Log(x)
	}
	mantissa, exponent := math.Frexp(x)
	if mantissa < math.Sqrt2/2 {
		mantissa, exponent = mantissa+mantissa, exponent-1
	}
	f, k := mantissa-1, float64(exponent)
	s := f / (2 + f) // ln(1+f) is 2 artanh s
	square := s * s
	fourth := square * square
	series := float64(square*horner(fourth, 1.479819860511658591e-01, 1.818357216161805012e-01, 2.857142874366239149e-01, 6.666666666666735130e-01)) +
		float64(fourth*horner(fourth, 1.531383769920937332e-01, 2.222219843214978396e-01, 3.999999999940941908e-01))
	half := float64(0.5 * f * f)
	return float64(k*ln2High) - (half - (float64(s*(half+series)) + float64(k*ln2Low)) - f)
}

// Pow is x^y.
func Pow(x, y float64) float64 {
	whole := math.Round(y)
	if !(math.Abs(y-whole) > 0) || math.Abs(y) == 0.5 || !(x > 0 && x <= math.MaxFloat64) { // math.Pow then adds nothing
		return math.Pow(x, y)
	}
	return float64(Exp((y-whole)*Log(x)) * math.Pow(x, whole))
}

// Tanh is the hyperbolic tangent of x.
func Tanh(x float64) float64 {
	if math.Abs(x) >= 0.625 {
		return math.Copysign(1-2/(Exp(2*math.Abs(x))+1), x)
	}
	square := x * x
	return x + x*square*horner(square, -9.64399179425052238628e-1, -9.92877231001918586564e1, -1.61468768441708447952e3)/
		horner(square, 1, 1.12811678491632931402e2, 2.23548839060100448583e3, 4.84406305325125486048e3)
}

// Hypot is the length of (x, y).
func Hypot(x, y float64) float64 {
	long, short := max(math.Abs(x), math.Abs(y)), min(math.Abs(x), math.Abs(y))
	if !(long > 0 && long <= math.MaxFloat64) {
		return math.Hypot(x, y)
	}
	ratio := short / long
	return float64(long * math.Sqrt(1+float64(ratio*ratio)))
}

// Atan is the arctangent of x.
func Atan(x float64) float64 {
	const halfPiLow = 6.123233995736765886130e-17 // what π/2 loses in a float64
	near := func(t float64) float64 {
		square := t * t
		above := horner(square, -8.750608600031904122785e-01, -1.615753718733365076637e+01, -7.500855792314704667340e+01, -1.228866684490136173410e+02, -6.485021904942025371773e+01)
		below := horner(square, 1, 2.485846490142306297962e+01, 1.650270098316988542046e+02, 4.328810604912902668951e+02, 4.853903996359136964868e+02, 1.945506571482613964425e+02)
		return t + float64(t*(square*above/below))
	}
	switch size := math.Abs(x); {
	case size > 1+math.Sqrt2:
		return math.Copysign(math.Pi/2-near(1/size)+halfPiLow, x)
	case size > 0.66:
		return math.Copysign(math.Pi/4+near((size-1)/(size+1))+halfPiLow/2, x)
	}
	return near(x)
}

// Atan2 is the angle of the point (x, y).
func Atan2(y, x float64) float64 {
	if slope := math.Abs(y / x); !(slope > 0 && slope <= math.MaxFloat64) { // along an axis
		return math.Atan2(y, x)
	}
	if x < 0 {
		return Atan(y/x) + math.Copysign(math.Pi, y)
	}
	return Atan(y / x)
}
