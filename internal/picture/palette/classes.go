package palette

// Classes are told apart by colour and by shape. The colours are Okabe and Ito's, for colour-blind
// readers, with a grey for their black and yellow. Seven of them and five shapes make 35 pairs.
var (
	classColours = []RGB{Hex(0x0072b2), Hex(0xe69f00), Hex(0x009e73), Hex(0xcc79a7), Hex(0x56b4e9), Hex(0xd55e00), Hex(0x8c8c8c)}
	classShapes  = [][][2]float32{
		nil,
		{{0, 1.25}, {1.15, -0.85}, {-1.15, -0.85}},
		{{-0.85, -0.85}, {0.85, -0.85}, {0.85, 0.85}, {-0.85, 0.85}},
		{{0, 1.25}, {1.25, 0}, {0, -1.25}, {-1.25, 0}},
		{{0, -1.25}, {1.15, 0.85}, {-1.15, 0.85}},
	}
)

// Class is the colour of a class's samples on a paper.
func Class(class int, paper RGB) RGB {
	colour := classColours[class%len(classColours)]
	if paper.dark() {
		return colour.Mix(Hex(0xffffff), 0.18)
	}
	return colour
}

// ClassShape gives the corners of a class's marker, of radius about 1 and with y upwards, or nil for a disc.
func ClassShape(class int) [][2]float32 { return classShapes[class%len(classShapes)] }

// ClassGround is the colour of the ground on which a class is the answer. It fades to
// the paper with the margin, from 1 to 0, by which that class is likelier than the next.
func ClassGround(class int, margin float32, paper RGB) RGB {
	const strongest = 0.36
	return paper.Mix(Class(class, paper), strongest*margin)
}
