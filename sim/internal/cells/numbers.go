package cells

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"math"
)

// Numbers are saved as base64 of their bits, in half the room of decimals.
type Numbers []float64

// MarshalJSON writes little-endian doubles.
func (numbers Numbers) MarshalJSON() ([]byte, error) {
	bits := make([]byte, 0, 8*len(numbers))
	for _, v := range numbers {
		bits = binary.LittleEndian.AppendUint64(bits, math.Float64bits(v))
	}
	return json.Marshal(bits)
}

// UnmarshalJSON refuses a number that is not finite.
func (numbers *Numbers) UnmarshalJSON(text []byte) error {
	var bits []byte
	if err := json.Unmarshal(text, &bits); err != nil {
		return err
	}
	if len(bits)%8 != 0 {
		return errors.New("a list of numbers is cut short")
	}
	*numbers = make(Numbers, len(bits)/8)
	for i := range *numbers {
		v := math.Float64frombits(binary.LittleEndian.Uint64(bits[8*i:]))
		if math.IsNaN(v) || math.IsInf(v, 0) {
			return errors.New("a number is not finite")
		}
		(*numbers)[i] = v
	}
	return nil
}
