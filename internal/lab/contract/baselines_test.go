package contract

import (
	"testing"

	"fieldlab/internal/lab/experiment"
)

// The network must be no straw man. On this link, one pass of scikit-learn 1.9's
// (two layers of 64, batches of 10, a rate of 0.003) has a test RMSE of 0.064.
func TestTheNetworkIsAFairOpponent(t *testing.T) {
	e, err := new(experiment.Resolver).Parse("formula=max(exp(-10*x1^2),exp(-50*x2^2),1.25*exp(-5*(x1^2+x2^2)))+0*x10&samples=20000&a=net")
	if err != nil {
		t.Fatal(err)
	}
	if got := *advance(start(t, e), e.Samples()).Outcome().Result.TestRMSE; got > 1.2*0.064 {
		t.Errorf("its test RMSE is %v", got)
	}
}
