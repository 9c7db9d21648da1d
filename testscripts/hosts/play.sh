#!/bin/sh
# usage: play.sh HOST MOMENT [FLAG...]
# Gives a host's recorded payload for a moment, as if from $WORK, to `planhooks hook FLAG...`,
# or to the shell line in $LINE. $EDIT is a further sed command for the payload.
host=$1 moment=$2
shift 2
payload=$(awk -v host="$host" -v moment="$moment" '
	NR == 1 { for (i = 2; i <= NF; i++) if ($i == moment) column = i }
	$1 == host { print $column }' <<'TABLE'
host     start                prompt             shell             after              write                   approval                stop
claude   SessionStart-startup UserPromptSubmit   PreToolUse-Bash   PostToolUse-Bash   PreToolUse-Write        PermissionRequest-Write Stop
codex    session_start        user_prompt_submit pre_tool_use_bash post_tool_use_bash pre_tool_use_patch_add  permission_request      stop
gemini   session_start        before_agent       before_tool_shell after_tool_shell   before_tool_write_file  -                       after_agent
copilot  session_start        prompt             pre_shell         post_shell         pre_write               -                       stop
opencode session_created      chat_message       before_shell      after_shell        before_write            -                       session_idle
cursor   session_start        prompt             pre_shell         post_shell         pre_write               -                       stop
TABLE
)
if [ "$moment" = files ]; then
	# Several files at once: a patch where the host has them, and else a command.
	case $host in
	codex) payload=pre_tool_use_patch_move_delete ;;
	copilot) payload=pre_patch ;;
	opencode) payload=before_patch ;;
	*) EDIT='s/echo hello/touch a.txt b.txt/; s/cat hello.txt/touch a.txt b.txt/' exec sh "$0" "$host" shell "$@" ;;
	esac
	EDIT='s/+one\\n/&*** Delete File: b.txt\\n/'
fi
[ "$payload" = - ] && exit
sed -e "s|/home/dev/project|$WORK|g" -e "$EDIT" "$TESTDATA/payloads/$host/$payload.json" |
	sh -c "${LINE:-planhooks hook \"\$@\"}" sh "$@"
