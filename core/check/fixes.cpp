#include "core/check/fixes.hpp"

#include "core/character/character.hpp"
#include "core/mapping/option_edits.hpp"

#include <algorithm>

namespace rigwright {

Status applyFix(Character& character, const Finding& finding)
{
    if (finding.fix.empty())
        return refusal("this cannot be fixed automatically");
    if (finding.pitfall == Pitfall::ImplausibleSize)
        return setUnit(character, finding.metresPerUnit);
    if (finding.pitfall == Pitfall::DoubtfulLimb) {
        findNode(character.mapping, *finding.problem.node)->assessment.reset();
        character.mapping.origin = MappingOrigin::Edited;
        return {};
    }
    return refusal("this cannot be fixed automatically");
}

bool isFixedUnasked(const Finding& finding)
{
    return !finding.fix.empty() && finding.pitfall != Pitfall::DoubtfulLimb;
}

Result<std::vector<Finding>> fixAll(Character& character)
{
    std::vector<Finding> fixed;
    // One that a fix has left standing is not tried again.
    const auto isDue = [&](const Finding& finding) {
        return isFixedUnasked(finding) &&
               std::ranges::none_of(fixed, [&](const Finding& done) { return isSameFault(done, finding); });
    };
    while (true) {
        const std::vector<Finding> findings = findPitfalls(character);
        const auto next = std::ranges::find_if(findings, isDue);
        if (next == findings.end())
            return fixed;
        if (const Status applied = applyFix(character, *next); !applied)
            return failure({.place = next->problem.place, .cause = "it cannot be fixed: " + applied.error().cause});
        fixed.push_back(*next);
    }
}

} // namespace rigwright
