// Package agent learns to act from rewards, with any [learner.Regressor].
//
// An agent lives in a world with a few continuous state variables and a few
// actions, which its [Task] describes. It is asked for an action at a state, and
// is then given the [Transition] that followed. It has one of two methods.
//
// # Values
//
// One learner for each action learns that action's value: the discounted sum of
// the rewards that follow it. The target is the n-step return of Sutton and Barto
// (2018, §7.1), completed by the best value at the state reached. With XCSF this is
// the computed prediction of Lanzi et al. (2005). The targets move as the values
// are learned, so the learner must forget. Where no field covers a state, or an action
// has not been tried near it, its value is optimistic, which draws the agent there.
//
// # Plan
//
// For each action, one learner learns the change of each state variable, and one
// the reward for arriving at a state. From time to time the agent solves this model by value iteration on a
// grid, and it acts on the latest solution. Until it has seen an end, or two different
// rewards, it counts the places where it has not been as the best there are.
//
// A plan depends only on the model at the step when it was begun, and comes into use
// at a fixed later step. Its work is shared among the steps between, so none takes long.
//
// # Replay
//
// Only Learn changes an agent. Its random choices follow from its seed and its count of
// steps, so a clone, or an agent that was saved and loaded, goes on exactly as it would have.
package agent
