#include "core/mapping/detect/name_hints.hpp"

#include <algorithm>

namespace rigwright::detect {
namespace {

bool isUpper(char letter)
{
    return letter >= 'A' && letter <= 'Z';
}

bool isLower(char letter)
{
    return letter >= 'a' && letter <= 'z';
}

/// In lower case. A word ends at anything but a letter, and before the capital that starts the next.
std::vector<std::string> wordsOf(std::string_view name)
{
    std::vector<std::string> found;
    char previous = ' ';
    for (std::size_t i = 0; i < name.size(); previous = name[i++]) {
        const char letter = name[i];
        if (!isUpper(letter) && !isLower(letter))
            continue;
        const bool lowerFollows = i + 1 < name.size() && isLower(name[i + 1]);
        const bool continues = isLower(letter) ? isLower(previous) || isUpper(previous) //
                                               : isUpper(previous) && !lowerFollows;
        if (!continues)
            found.emplace_back();
        found.back() += isUpper(letter) ? static_cast<char>(letter - 'A' + 'a') : letter;
    }
    return found;
}

} // namespace

NameHint readName(std::string_view name)
{
    const std::vector<std::string> found = wordsOf(name);
    const auto has = [&](const auto& wanted) { return std::ranges::find_first_of(found, wanted) != found.end(); };

    NameHint hint{.tip = has(words("end", "nub", "tip", "leaf"))};
    if (const bool left = has(words("l", "left")); left != has(words("r", "right")))
        hint.side = left ? Side::Left : Side::Right;

    if (has(words("hair", "skirt", "cape", "cloak", "coat", "cloth", "ribbon", "ear", "horn", "antenna", "fin",
                  "weapon", "prop", "ik", "pole", "target")))
        hint.kind = LimbKind::Other;
    else if (has(words("wing", "wings")))
        hint.kind = LimbKind::Wing;
    else if (has(words("leg", "thigh", "shin", "calf", "knee", "foot")))
        hint.kind = LimbKind::Leg;
    else if (has(words("arm", "upperarm", "forearm", "elbow", "hand")))
        hint.kind = LimbKind::Arm;
    else if (has(words("head", "skull")))
        hint.kind = LimbKind::Head;
    else if (has(words("tail")))
        hint.kind = LimbKind::Tail;
    return hint;
}

} // namespace rigwright::detect
