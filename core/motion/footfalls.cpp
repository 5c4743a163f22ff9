#include "core/motion/footfalls.hpp"

#include "core/motion/made_clip.hpp"
#include "core/motion/recipes.hpp"

#include <algorithm>

namespace rigwright {
namespace {

const MadeClip* madeClipOf(const Character& character, ClipIndex clip)
{
    const std::string& name = character.clips[clip].name;
    return isMadeClip(character, name) ? findMadeClip(character, name) : nullptr;
}

/// The part of the untrimmed clip that the clip shows.
TimeRange shownRange(const Character& character, ClipIndex clip)
{
    const MadeClip* made = madeClipOf(character, clip);
    return made != nullptr ? keptRange(made->edits, made->whole()->duration)
                           : TimeRange{0, character.clips[clip].duration};
}

/// In the untrimmed clip's time, for every leg.
std::vector<Footfalls> untrimmedFootfalls(const Character& character, ClipIndex clip, const Progress& progress)
{
    const MadeClip* made = madeClipOf(character, clip);
    std::vector<LegContacts> found;
    if (made == nullptr)
        found = findContacts(character, character.clips[clip], progress).value_or(found);
    else if (made->retargeted && !made->retargeted->targetContacts.empty())
        found = made->retargeted->targetContacts;
    else if (made->inputs.basis->skeleton == character.skeleton) // Otherwise it is about to be made again.
        found = findContacts(character, *made->whole(), progress).value_or(found);

    const auto& corrections = character.repertoire->footfalls;
    const auto corrected = std::ranges::find(corrections, character.clips[clip].name, &CorrectedFootfalls::clip);
    std::vector<Footfalls> legs;
    for (const MappingNode* node : nodesOfType(character.mapping, NodeType::Limb)) {
        if (node->kind != LimbKind::Leg)
            continue;
        Footfalls& own = legs.emplace_back(Footfalls{node->name});
        if (const auto contacts = std::ranges::find(found, own.leg, &LegContacts::leg); contacts != found.end())
            own = footfallsFrom({contacts, 1}).front();
        if (corrected != corrections.end())
            for (const Footfalls& chosen : corrected->legs)
                own = chosen.isOfSameContact(own) ? chosen : own;
    }
    return legs;
}

std::vector<Footfalls> untrimmedBodyContacts(const Character& character, ClipIndex clip)
{
    const MadeClip* made = madeClipOf(character, clip);
    std::vector<Footfalls> all;
    if (made == nullptr || !made->retargeted)
        return all;
    for (const BodyContact& contact : made->retargeted->bodyContacts) {
        Footfalls& own = all.emplace_back(Footfalls{.leg = contact.part, .touch = contact.touch});
        for (const ContactSpan& span : contact.spans)
            own.planted.push_back({span.from, span.to});
        // The clip may be yet to catch up with a correction.
        for (const CorrectedFootfalls& corrected : character.repertoire->footfalls)
            for (const Footfalls& chosen : corrected.legs)
                own = corrected.clip == character.clips[clip].name && chosen.isOfSameContact(own) ? chosen : own;
    }
    return all;
}

std::vector<Footfalls> trimmed(std::vector<Footfalls> legs, TimeRange shown)
{
    for (Footfalls& leg : legs) {
        std::erase_if(leg.planted, [&](TimeRange range) { return range.to < shown.from || range.from > shown.to; });
        for (TimeRange& range : leg.planted)
            range = {std::max(range.from, shown.from) - shown.from, std::min(range.to, shown.to) - shown.from};
    }
    return legs;
}

} // namespace

std::vector<Footfalls> footfallsFrom(std::span<const LegContacts> contacts)
{
    std::vector<Footfalls> legs;
    for (const auto& [leg, spans] : contacts) {
        Footfalls& own = legs.emplace_back(Footfalls{leg});
        for (const ContactSpan& span : spans)
            own.planted.push_back({span.from, span.to});
    }
    return legs;
}

std::vector<Footfalls> footfallsOf(const Character& character, ClipIndex clip, const Progress& progress)
{
    return trimmed(untrimmedFootfalls(character, clip, progress), shownRange(character, clip));
}

std::vector<Footfalls> bodyContactsOf(const Character& character, ClipIndex clip)
{
    return trimmed(untrimmedBodyContacts(character, clip), shownRange(character, clip));
}

Status correctFootfalls(Character& character, ClipIndex clip, const Footfalls& footfalls)
{
    const MappingNode* leg = findNode(character.mapping, footfalls.leg);
    if (!character.clips.contains(clip) || leg == nullptr || (!footfalls.touch && leg->kind != LimbKind::Leg))
        return refusal("the character has no such clip or leg");
    const TimeRange shown = shownRange(character, clip);
    Footfalls stored{.leg = footfalls.leg, .touch = footfalls.touch};
    // The steps that a trim hides must be there if it is taken back.
    if (const MadeClip* made = madeClipOf(character, clip); made != nullptr && made->edits.trim)
        for (const Footfalls& old :
             stored.touch ? untrimmedBodyContacts(character, clip) : untrimmedFootfalls(character, clip, {}))
            if (old.isOfSameContact(stored))
                stored.planted = withoutRange(old.planted, shown);
    for (const TimeRange& range : footfalls.planted)
        stored.planted = withRange(std::move(stored.planted), {range.from + shown.from, range.to + shown.from});

    auto& corrections = character.repertoire.edit().footfalls;
    const std::string& name = character.clips[clip].name;
    auto corrected = std::ranges::find(corrections, name, &CorrectedFootfalls::clip);
    if (corrected == corrections.end())
        corrected = corrections.insert(corrected, {name});
    std::erase_if(corrected->legs, [&](const Footfalls& old) { return old.isOfSameContact(stored); });
    corrected->legs.push_back(std::move(stored));
    return {};
}

bool hasCorrectedFootfalls(const Character& character, ClipIndex clip)
{
    const auto& corrections = character.repertoire->footfalls;
    return std::ranges::count(corrections, character.clips[clip].name, &CorrectedFootfalls::clip) > 0;
}

void resetFootfalls(Character& character, ClipIndex clip)
{
    std::erase_if(character.repertoire.edit().footfalls,
                  [&](const CorrectedFootfalls& each) { return each.clip == character.clips[clip].name; });
}

std::vector<TimeRange> withRange(std::vector<TimeRange> ranges, TimeRange range)
{
    constexpr double touching = 1e-9;
    const auto meets = [range](TimeRange other) {
        return other.from <= range.to + touching && other.to >= range.from - touching;
    };
    TimeRange joined = range;
    for (const TimeRange& other : ranges)
        if (meets(other))
            joined = {std::min(joined.from, other.from), std::max(joined.to, other.to)};
    std::erase_if(ranges, meets);
    ranges.insert(std::ranges::lower_bound(ranges, joined.from, {}, &TimeRange::from), joined);
    return ranges;
}

std::vector<TimeRange> withoutRange(const std::vector<TimeRange>& ranges, TimeRange range)
{
    std::vector<TimeRange> left;
    for (const TimeRange& other : ranges) {
        if (other.from < range.from)
            left.push_back({other.from, std::min(other.to, range.from)});
        if (other.to > range.to)
            left.push_back({std::max(other.from, range.to), other.to});
    }
    return left;
}

} // namespace rigwright
