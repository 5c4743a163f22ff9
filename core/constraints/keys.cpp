#include "core/constraints/keys.hpp"

#include "core/character/character.hpp"
#include "core/math/swing_twist.hpp"

#include <algorithm>
#include <cmath>

namespace rigwright {
namespace {

/// Keys nearer than this are at one moment.
constexpr double sameMomentSeconds = 2e-3;

double between(double a, double b, double share)
{
    return std::lerp(a, b, share);
}

NullPlace between(const NullPlace& a, const NullPlace& b, double share)
{
    const Transform& from = a.parentFromNull;
    const Transform& to = b.parentFromNull;
    // The rotations take the shorter way, which may cross a half turn of roll that the counts of turns also cross.
    const double fromRoll = twistAbout(from.rotation, Vec3::UnitZ()).radians;
    const double toRoll = twistAbout(to.rotation, Vec3::UnitZ()).radians;
    const double crossed = std::round((toRoll - unwind(toRoll, fromRoll)) / (2 * std::numbers::pi));
    const double turns = (b.turns - a.turns + crossed) * share;
    const Quat rotation = from.rotation.slerp(share, to.rotation).normalized() *
                          rotationAbout(Vec3::UnitZ(), 2 * std::numbers::pi * turns);
    const double roll =
        std::lerp(fromRoll + 2 * std::numbers::pi * a.turns, toRoll + 2 * std::numbers::pi * b.turns, share);
    return {{from.translation + (to.translation - from.translation) * share, rotation,
             from.scale + (to.scale - from.scale) * share},
            std::round((roll - twistAbout(rotation, Vec3::UnitZ()).radians) / (2 * std::numbers::pi))};
}

template <class Value>
bool isAt(const ClipKey<Value>& key, const KeyTime& time)
{
    return key.clip == time.clip && std::abs(key.seconds - time.seconds) < sameMomentSeconds;
}

template <class Value>
bool comesBefore(const ClipKey<Value>& a, const ClipKey<Value>& b)
{
    return std::tie(a.clip, a.seconds) < std::tie(b.clip, b.seconds);
}

template <class Value>
void setKey(Keyable<Value>& keyable, const KeyTime& time, const Value& value)
{
    std::erase_if(keyable.keys, [&](const ClipKey<Value>& key) { return isAt(key, time); });
    const ClipKey<Value> key{*time.clip, time.seconds, value};
    keyable.keys.insert(std::ranges::upper_bound(keyable.keys, key, comesBefore<Value>), key);
}

template <class Value>
void renameIn(Keyable<Value>& keyable, const std::string& from, const std::string& to)
{
    std::erase_if(keyable.keys, [&](const ClipKey<Value>& key) { return key.clip == to; });
    for (ClipKey<Value>& key : keyable.keys)
        if (key.clip == from)
            key.clip = to;
    std::ranges::sort(keyable.keys, comesBefore<Value>);
}

} // namespace

KeyTime keyTimeOf(const Character& character, const std::optional<ClipTime>& moment)
{
    if (!moment || !character.clips.contains(moment->clip))
        return {};
    return {character.clips[moment->clip].name, moment->seconds};
}

template <class Value>
std::span<const ClipKey<Value>> keysIn(const Keyable<Value>& keyable, const KeyTime& time)
{
    if (!time.clip)
        return {};
    const auto found = std::ranges::equal_range(keyable.keys, *time.clip, {}, &ClipKey<Value>::clip);
    return {found.begin(), found.end()};
}

template <class Value>
Value valueAt(const Keyable<Value>& keyable, const KeyTime& time)
{
    const auto keys = keysIn(keyable, time);
    if (keys.empty())
        return keyable.unkeyed;
    const auto next = std::ranges::upper_bound(keys, time.seconds, {}, &ClipKey<Value>::seconds);
    if (next == keys.begin())
        return next->value;
    const ClipKey<Value>& last = *std::prev(next);
    if (next == keys.end() || last.seconds == time.seconds)
        return last.value;
    const double share = (time.seconds - last.seconds) / (next->seconds - last.seconds);
    return between(last.value, next->value, keyable.eased ? smoothStep(0, 1, share) : share);
}

template <class Value>
void setValueAt(Keyable<Value>& keyable, const KeyTime& time, const Value& value)
{
    if (keysIn(keyable, time).empty())
        keyable.unkeyed = value;
    else
        setKey(keyable, time, value);
}

template <class Value>
bool hasKeyAt(const Keyable<Value>& keyable, const KeyTime& time)
{
    return std::ranges::any_of(keysIn(keyable, time), [&](const ClipKey<Value>& key) { return isAt(key, time); });
}

template <class Value>
void toggleKey(Keyable<Value>& keyable, const KeyTime& time)
{
    if (time.clip && std::erase_if(keyable.keys, [&](const ClipKey<Value>& key) { return isAt(key, time); }) == 0)
        setKey(keyable, time, valueAt(keyable, time));
}

template <class Value>
bool keysAreOrdered(const Keyable<Value>& keyable)
{
    const auto inClip = [](const ClipKey<Value>& key) { return key.seconds >= 0 && std::isfinite(key.seconds); };
    return std::ranges::all_of(keyable.keys, inClip) &&
           std::ranges::adjacent_find(keyable.keys, std::not_fn(comesBefore<Value>)) == keyable.keys.end();
}

std::vector<double> keyedSeconds(const Project& project, const std::string& clip)
{
    std::vector<double> times;
    const auto collect = [&](const auto& keyable) {
        for (const auto& key : keysIn(keyable, {clip}))
            times.push_back(key.seconds);
    };
    for (const Null& null : project.constraints->nulls)
        collect(null.place);
    for (const Constraint& constraint : project.constraints->list)
        collect(constraint.path.share);
    return times;
}

void renameKeyedClip(Project& project, const std::string& from, const std::string& to)
{
    if (from == to || *project.constraints == Constraints())
        return;
    Constraints& constraints = project.constraints.edit();
    for (Null& null : constraints.nulls)
        renameIn(null.place, from, to);
    for (Constraint& constraint : constraints.list) {
        renameIn(constraint.path.share, from, to);
        if (constraint.clips) {
            std::erase(*constraint.clips, to);
            std::ranges::replace(*constraint.clips, from, to);
        }
    }
}

void forgetKeyedClip(Project& project, const std::string& clip)
{
    if (*project.constraints == Constraints())
        return;
    const auto isInClip = [&](const auto& key) { return key.clip == clip; };
    Constraints& constraints = project.constraints.edit();
    for (Null& null : constraints.nulls)
        std::erase_if(null.place.keys, isInClip);
    for (Constraint& constraint : constraints.list) {
        std::erase_if(constraint.path.share.keys, isInClip);
        if (constraint.clips)
            std::erase(*constraint.clips, clip);
    }
}

template std::span<const ClipKey<double>> keysIn(const Keyable<double>&, const KeyTime&);
template double valueAt(const Keyable<double>&, const KeyTime&);
template void setValueAt(Keyable<double>&, const KeyTime&, const double&);
template bool hasKeyAt(const Keyable<double>&, const KeyTime&);
template void toggleKey(Keyable<double>&, const KeyTime&);
template bool keysAreOrdered(const Keyable<double>&);

template std::span<const ClipKey<NullPlace>> keysIn(const Keyable<NullPlace>&, const KeyTime&);
template NullPlace valueAt(const Keyable<NullPlace>&, const KeyTime&);
template void setValueAt(Keyable<NullPlace>&, const KeyTime&, const NullPlace&);
template bool hasKeyAt(const Keyable<NullPlace>&, const KeyTime&);
template void toggleKey(Keyable<NullPlace>&, const KeyTime&);
template bool keysAreOrdered(const Keyable<NullPlace>&);

} // namespace rigwright
