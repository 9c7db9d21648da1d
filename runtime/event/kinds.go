package event

// Kind is a way in which a rule speaks, named as in Lua's output module.
type Kind string

// The kinds of finding.
const (
	Deny    Kind = "deny"
	Ask     Kind = "ask"
	Allow   Kind = "allow"
	Context Kind = "context"
	Notify  Kind = "notify"
	Rewrite Kind = "rewrite" // of a tool's input
	Replace Kind = "replace" // of what the model sees of a tool's output
)

// KindTraits say how the findings of one kind are treated.
type KindTraits struct {
	Kind Kind
	// Decides is set if it answers whether the action goes ahead, and Stops if that answer is not yes.
	Decides, Stops bool
	// IsReminder is set if it is held back when the session has heard it lately.
	IsReminder bool
	// FollowsMode is set if a rule's `mode` turns it into another kind.
	FollowsMode bool
	// NeedsCover is set if it counts only where the rule's paths and commands match the whole action.
	NeedsCover bool
	// Amends is the one phase in which it changes a call, for a kind that does.
	Amends Phase
}

// Kinds has a row for each kind. When rules decide differently, the earlier row wins.
var Kinds = []KindTraits{
	{Kind: Deny, Decides: true, Stops: true, FollowsMode: true},
	{Kind: Ask, Decides: true, Stops: true, FollowsMode: true},
	{Kind: Allow, Decides: true, NeedsCover: true},
	{Kind: Context, IsReminder: true, FollowsMode: true},
	{Kind: Notify, IsReminder: true},
	{Kind: Rewrite, Amends: BeforeTool},
	{Kind: Replace, Amends: AfterTool},
}

// AmendsCall reports whether a finding of this kind changes a tool's input or output.
func (k Kind) AmendsCall() bool { return k.Traits().Amends != Lifecycle }

// Traits gives the kind's row, or the zero row if it has none.
func (k Kind) Traits() KindTraits {
	for _, row := range Kinds {
		if row.Kind == k {
			return row
		}
	}
	return KindTraits{}
}
