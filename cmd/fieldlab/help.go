package main

import (
	"strings"

	"fieldlab/internal/report/manual"
)

const usage = `Usage:
  fieldlab run [FLAGS] ["LINK or SETTINGS"]   run an experiment
      --json           print the results as JSON
      --data FILE      learn from a CSV or TSV file; - is standard input
      --test FILE      test on another file, in place of rows held out
      --load FILE      train on from a saved model
      --save FILE      save the model (one run, of one lane or the first default lane)
      --predict-only   save it for predicting only: without the training rows, and unable to train on
      --curves FILE    write the learning curves as CSV
      --plot FILE      draw the curves and the fields as .svg, .pdf or .png
      --table FILE     write the results as a table: .md, .tex or .csv
  fieldlab predict [--gradient] MODEL DATA    print a model's predictions as CSV; encoding=… and the like may follow
  fieldlab rules [FLAGS] MODEL                print a model's fields as rules, the most used first
      --json           print them as JSON
      --data FILE      measure their shares on these rows
      --table FILE     write them as a table: .md, .tex or .csv
  fieldlab stream [FLAGS] ["SETTINGS"]        predict and learn, a line of JSON at a time: {"x": [1, 2], "y": [3]}
      --load FILE      go on with a saved model; a new one needs its learner, as in a=forest
                       (and to be an agent, its domain and actions, as in a=split&domain=0:1,0:5&actions=3)
      --save FILE      save the model when the input ends, on an interrupt, and on {"save": true}
      --predict-only   save it for predicting only
  fieldlab check [--json] [--data FILE] [--limit 1m] "CHALLENGE" FILE
                                              judge the links that students handed in
  fieldlab reproduce [--json] [--seed N]      print the papers' results beside ours
  fieldlab serve [--addr HOST:PORT] [DIR]     serve the page, by default at 127.0.0.1:8080
  fieldlab version                            name the commit that this was built from
  fieldlab help settings                      list every key of a link
  fieldlab help xcsf|lwpr|split|forest|…      list one learner's keys; agent lists those for acting in a world

Examples:
  fieldlab run "fn=sine&runs=10"
  fieldlab run "formula=sin(2πx)*y^2&a=xcsf&a.update=kalman" --plot fields.pdf
  fieldlab run --data train.csv --save model.json a=lwpr
`

func helpCommand(topics []string) error {
	if len(topics) == 0 {
		return emitText(usage)
	}
	switch topics[0] {
	case "run", "predict", "rules", "stream", "check", "reproduce", "serve", "version", "help":
		return emitText(usage)
	}
	text := manual.Text(topics[0])
	if text == "" || len(topics) > 1 {
		return usagef("there is no help on %q; name one topic: a command, a learner, or settings", strings.Join(topics, " "))
	}
	return emitText(text)
}
