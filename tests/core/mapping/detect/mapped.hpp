#pragma once

#include "core/mapping/detect/auto_map.hpp"
#include "core/project/validate.hpp"
#include "tests/support/bodies.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/mapped_figure.hpp"

namespace rigwright::test {

/// Every mapping that a test makes must be fit to export.
inline Character mapped(Character character)
{
    autoMap(character);
    for (const Diagnostic& problem : validate(character))
        if (problem.severity == Severity::Error || problem.cause.find("is also in") != std::string::npos)
            FAIL(describe(problem));
    return character;
}

/// "arm_l forearm_l hand_l"
inline std::string namesOf(const Character& character, std::span<const BoneIndex> bones)
{
    std::string names;
    for (const BoneIndex bone : bones)
        names += (names.empty() ? "" : " ") + character.skeleton[bone].name;
    return names;
}

inline std::string namesOf(const Character& character, const std::optional<Chain>& chain)
{
    return namesOf(character, bonesOf(character.skeleton, chain));
}

inline std::string ikJointNames(const Character& character, std::string_view node)
{
    return namesOf(character, ikJointsOf(character.skeleton, character.mapping, nodeNamed(character, node).extension));
}

} // namespace rigwright::test
