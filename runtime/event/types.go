package event

// Events go by Claude Code's names on every host. PreCommit and PrePush are
// planhooks' own.
const (
	SessionStart       = "SessionStart"
	UserPromptSubmit   = "UserPromptSubmit"
	PreToolUse         = "PreToolUse"
	PermissionRequest  = "PermissionRequest"
	PostToolUse        = "PostToolUse"
	PostToolUseFailure = "PostToolUseFailure"
	SubagentStart      = "SubagentStart"
	SubagentStop       = "SubagentStop"
	Stop               = "Stop"
	PreCompact         = "PreCompact"
	Notification       = "Notification"
	SessionEnd         = "SessionEnd"
	PreCommit          = "PreCommit"
	PrePush            = "PrePush"
)

// Phase is where an event stands in the agent's work. It decides what a rule can match and what a host can answer.
type Phase int

// The phases.
const (
	Lifecycle    Phase = iota // nothing is under way that a rule could stop
	AtPrompt                  // a denial stops the prompt
	BeforeTool                // a rule may deny, ask or approve, and the call's commits are judged
	AtPermission              // the host is about to ask the person
	AfterTool                 // a denial can only tell the model
	AtStop                    // any word to the model keeps the turn going
	BeforeCommit              // or before a push: planhooks raises it for a command line, and for `gate`
)

// Type is what planhooks knows of all events of one name.
type Type struct {
	Name  string
	Phase Phase
	// InformsModel is set if the model can be told something, with no other effect.
	InformsModel bool
	// HasCause is set if `matcher` tests why the event came, such as "resume".
	HasCause bool
	// BetweenCalls is set if no tool call of the agent can still be running.
	BetweenCalls bool
}

// types has a row for each event. A host's Setup.Events says which of them it raises.
var types = []Type{
	{Name: SessionStart, Phase: Lifecycle, InformsModel: true, HasCause: true, BetweenCalls: true},
	{Name: UserPromptSubmit, Phase: AtPrompt, InformsModel: true, BetweenCalls: true},
	{Name: PreToolUse, Phase: BeforeTool, InformsModel: true},
	{Name: PermissionRequest, Phase: AtPermission, InformsModel: true},
	{Name: PostToolUse, Phase: AfterTool, InformsModel: true},
	{Name: PostToolUseFailure, Phase: AfterTool, InformsModel: true},
	{Name: SubagentStart, Phase: Lifecycle, InformsModel: true},
	{Name: SubagentStop, Phase: AtStop, BetweenCalls: true},
	{Name: Stop, Phase: AtStop, BetweenCalls: true},
	{Name: PreCompact, Phase: Lifecycle},
	{Name: Notification, Phase: Lifecycle},
	{Name: SessionEnd, Phase: Lifecycle, HasCause: true, BetweenCalls: true},
	{Name: PreCommit, Phase: BeforeCommit, InformsModel: true},
	{Name: PrePush, Phase: BeforeCommit, InformsModel: true},
}

// TypeOf gives the row of the named event, or the zero Type if there is none.
func TypeOf(name string) Type {
	for _, t := range types {
		if t.Name == name {
			return t
		}
	}
	return Type{}
}

// PhaseOf gives the phase of the named event.
func PhaseOf(name string) Phase { return TypeOf(name).Phase }

// Names lists every event.
func Names() []string {
	names := make([]string, len(types))
	for i, t := range types {
		names[i] = t.Name
	}
	return names
}

// HasTool reports whether the named event is about a tool call.
func HasTool(name string) bool {
	phase := PhaseOf(name)
	return phase == BeforeTool || phase == AtPermission || phase == AfterTool
}

// HasFiles reports whether the named event is about files or commands.
func HasFiles(name string) bool { return HasTool(name) || PhaseOf(name) == BeforeCommit }
