/* A quota that is disabled admits nothing new, at or below it. */
#include "rule.h"

static const Account *disabled_at(const Account *account)
{
    while (account->restricted && account->quota->activation_state == ACTIVATION_ENABLED)
        account = account->parent;
    return account->restricted ? account : NULL;
}

static bool forbids(const Candidate *candidate)
{
    return disabled_at(candidate->team) != NULL;
}

static Headroom allows(const Candidate *candidate, G_GNUC_UNUSED const LedgerOverlay *overlay,
                       G_GNUC_UNUSED Resource resource)
{
    const Account *disabled = disabled_at(candidate->team);
    return disabled ? (Headroom){-UNLIMITED, "DISABLED", .quota = disabled} : NO_LIMIT;
}

static const char *explain_rejection(const Sentence *about, const Candidate *candidate)
{
    const Account *disabled = disabled_at(candidate->team);
    if (disabled != candidate->team)
        say(about, "%s belongs to %s, which", account_name(candidate->team), account_name(disabled));
    say(about, "%s is disabled and admits nothing new",
        disabled == candidate->team ? account_name(disabled) : "");
    return "TEAM_DISABLED";
}

const AdmissionRule RULE_DISABLED = {forbids, allows, .same_in_every_pool = true,
                                     .explain_rejection = explain_rejection};
