// Reduces how a run failed to a signature, by which shrinking tells whether a shorter walk still
// meets the same bug.
#include "explore/shrink.h"
#include <stdio.h>
#include <string.h>

/// The last place in the output where the engine or a sanitizer names a fault, or NULL.
static const char *find_fault(const tw_process *process) {
    static const char *const openings[] = {": the game logged an error", ": the invariant ",
                                           ": there is a NaN in ",       ": crashed with ",
                                           ": the game called exit()",   "SUMMARY: "};
    const char *text = tw_process_text(process);
    for (size_t at = process->output.size; at-- > 0;)
        for (size_t i = 0; i < TW_COUNT(openings); i++)
            if (strncmp(text + at, openings[i], strlen(openings[i])) == 0)
                return text + at;
    return NULL;
}

tw_symptom tw_symptom_of(const tw_process *process) {
    tw_symptom symptom = {""};
    if (process->end == TW_PROCESS_TIMED_OUT)
        return (tw_symptom){"hang"};
    if (process->end == TW_PROCESS_STOPPED || process->code == 0)
        return symptom;
    const char *fault = find_fault(process);
    // The walk itself went wrong, as when it clicks a button that is not there.
    if (!fault && strstr(tw_process_text(process), ".walk:"))
        return symptom;
    size_t length = (size_t)snprintf(symptom.text, sizeof symptom.text, "%d %d", (int)process->end,
                                     process->code);
    for (; fault && *fault && *fault != '\n' && length + 1 < sizeof symptom.text; fault++)
        if (*fault < '0' || *fault > '9')
            symptom.text[length++] = *fault;
    return symptom;
}
