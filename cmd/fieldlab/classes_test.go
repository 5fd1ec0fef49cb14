package main

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
)

// species has three overlapping classes, of which the first is half of the rows. No answer can be right on more than about 80%.
func species(seed uint64, rows int) string {
	random, text := rand.New(rand.NewPCG(seed, 0)), "length,width,species\n"
	for i := range rows {
		class := max(0, i%4-1)
		length, width := 40+4*(random.NormFloat64()+[]float64{0, 2, 0}[class]), 3+random.NormFloat64()+[]float64{0, 0, 2.5}[class]
		text += fmt.Sprintf("%.2f,%.2f,%s\n", length, width, []string{"Adélie", "Gentoo", `"king, young"`}[class])
	}
	return text
}

func TestEveryLearnerGivesClassesWithHonestProbabilities(t *testing.T) {
	d := newWorkdir(t)
	d.write("train.csv", species(1, 600))
	d.write("test.csv", species(2, 2000))
	for _, lane := range []string{"a=forest&a.trees=2", "a=linear", "a=knn", "a=lwpr", "a=xcsf&a.pop=200", "a=split", "a=net", "a=rules"} {
		r := d.report("--data", "train.csv", "--test", "test.csv", lane+"&samples=2400").Results[0]
		if accuracy := *r.TestAccuracy; accuracy < 0.68 || math.Abs(*r.Classes.Stated-accuracy) > 0.06 || *r.TestLogLoss > 0.8 || r.Classes.Commonest != 0.5 {
			t.Errorf("%s has accuracy %v, states %v, and has log loss %v; the commonest class is %v", lane, accuracy, *r.Classes.Stated, *r.TestLogLoss, r.Classes.Commonest)
		}
	}
}

func TestASavedModelOfClassesAnswersAsItWasMeasured(t *testing.T) {
	d := newWorkdir(t)
	d.write("train.csv", species(1, 200))
	d.write("test.csv", species(2, 300))
	r := d.report("--data", "train.csv", "--test", "test.csv", "--save", "m.json", "a=split&samples=600&goal=testAccuracy>0.6,testLogLoss<1").Results[0]
	truth, answers := d.rows(d.read("test.csv"))[1:], d.rows(d.do("predict", "m.json", "test.csv").stdout)
	d.says(strings.Join(answers[0], ";"), "length;width;prediction;probability_Adélie;probability_Gentoo;probability_king, young")
	var right, loss float64
	for i, row := range answers[1:] {
		if row[2] == truth[i][2] {
			right++
		}
		loss -= math.Log(d.number(row[3+max(0, i%4-1)]))
	}
	if right/300 != *r.TestAccuracy || math.Abs(loss/300-*r.TestLogLoss) > 1e-9 || !*r.GoalMet {
		t.Errorf("predict gives accuracy %v and log loss %v; the run had %v and %v, and goal %v", right/300, loss/300, *r.TestAccuracy, *r.TestLogLoss, *r.GoalMet)
	}
	d.fails(d.try("predict", "--gradient", "m.json", "test.csv"), exitFailed, "a class has no gradient")

	// More rows, which lack a class, are coded as the model has them.
	d.write("more.csv", strings.ReplaceAll(species(3, 200), "Adélie", "Gentoo"))
	if names := d.report("--load", "m.json", "--data", "more.csv", "holdout=0.2").Results[0].Classes.Names; len(names) != 3 {
		t.Errorf("trained on, it has the classes %v", names)
	}
	d.write("other.csv", strings.ReplaceAll(species(3, 200), "Adélie", "Emperor"))
	d.fails(d.try("run", "--data", "train.csv", "--test", "other.csv", "a=linear"), exitFailed, "Emperor", "never seen")
	d.fails(d.try("run", "--load", "m.json", "fn=xor"), exitUsage, "the model predicts the classes Adélie")
}

func TestAStreamLearnsClasses(t *testing.T) {
	d := newWorkdir(t)
	ask := func(lines string, args ...string) []string {
		cmd := d.command(append([]string{"stream"}, args...)...)
		cmd.Stdin = strings.NewReader(lines)
		return strings.Split(strings.TrimSpace(d.start(cmd)().stdout), "\n")
	}
	rows, lines := d.rows(species(1, 1500))[1:], ""
	for _, row := range rows {
		lines += fmt.Sprintf(`{"x": [%s, %s], "y": [%q]}`+"\n", row[0], row[1], row[2])
	}
	const last = `{"x": [[50, 3]]}` + "\n"
	replies := ask(lines+`{"x": [1, 2], "y": ["Emperor"]}`+"\n"+last, "--save", "m.json", `a=knn&categories=f=Gentoo,f=Adélie,"f=king, young"`)
	var right, stated float64
	for i := 500; i < len(rows); i++ {
		var reply struct {
			Prediction    []string
			Probabilities map[string]float64
		}
		d.must(json.Unmarshal([]byte(replies[i]), &reply))
		if stated += reply.Probabilities[reply.Prediction[0]] / 1000; reply.Prediction[0] == rows[i][2] {
			right += 1.0 / 1000
		}
	}
	if right < 0.7 || math.Abs(stated-right) > 0.04 {
		t.Errorf("it is right on %v, and states %v", right, stated)
	}
	d.says(replies[1500], "error", "no class", "Emperor")
	d.says(replies[1501], `"prediction":[["Gentoo"]]`, `"probabilities":[{"Adélie":`)
	if again := ask(last, "--load", "m.json")[0]; again != replies[1501] {
		t.Errorf("loaded, it says %s, and said %s", again, replies[1501])
	}
	d.says(ask(`{"x": [1], "y": [7]}`, "a=linear&categories=f=3,f=7")[0], `"prediction":["3"]`)
	d.fails(d.try("stream", "a=linear&categories=f"), exitUsage, "categories=f=a,f=b")
}

func TestClassesAreComparedAndTunedByAccuracy(t *testing.T) {
	d := newWorkdir(t)
	report := d.report("fn=circle&a=knn&b=linear&samples=300&runs=3")
	if c := report.Comparisons[0]; c.Measure != "testAccuracy" || *c.Difference < 0.3 || report.Summary[0].TestAccuracy.Mean < 0.9 {
		t.Errorf("the comparison is %+v", c)
	}
	d.write("train.csv", species(1, 200))
	d.says(d.do("run", "--data", "train.csv", "a=knn&tune=1&samples=160").stdout, "test accuracy", "commonest class has an accuracy of 0.5", "→ king, young")
	if r := d.report("--data", "train.csv", "a=linear&test=online").Results[0]; r.Classes.Confusions[1][1] < 25 || r.TestLogLoss == nil {
		t.Errorf("online, the confusions are %v", r.Classes.Confusions)
	}
}
