#include "core/mapping/detect/node_names.hpp"

#include "core/mapping/detect/degree.hpp"

#include <fmt/format.h>

#include <cmath>

namespace rigwright::detect {
namespace {

/// How far a digit stands apart from the others as a thumb does: it starts nearer the wrist, and points another way.
double thumbLikeness(const Digit& digit, std::span<const Digit> all, const Vec3& wrist)
{
    const auto run = [&](const Digit& each) {
        return Vec3(each.points.back() - (each.points.size() > 1 ? each.points.front() : wrist));
    };
    const auto middle = [&](const Digit& each) { return Vec3((each.points.front() + each.points.back()) / 2 - wrist); };
    Vec3 direction = Vec3::Zero();
    Vec3 others = Vec3::Zero();
    for (const Digit& other : all) {
        if (&other != &digit) {
            direction += directionOr(run(other), Vec3::Zero());
            others += middle(other) / static_cast<double>(all.size() - 1);
        }
    }
    const double behind = ratio((others - middle(digit)).dot(directionOr(others, Vec3::Zero())),
                                std::max(others.norm(), middle(digit).norm()));
    return 0.5 * angleBetween(run(digit), direction) + behind;
}

void nameFingers(const View& view, std::vector<Digit>& digits, const Vec3& wrist)
{
    if (digits.size() == 1) {
        digits.front().name = "Fingers";
        return;
    }
    const auto thumbness = [&](const Digit& digit) { return thumbLikeness(digit, digits, wrist); };
    const auto thumb = std::ranges::max_element(digits, {}, thumbness);
    const bool hasThumb = digits.size() == 5 || thumbness(*thumb) > 0.35;
    if (hasThumb) {
        std::iter_swap(digits.begin(), thumb);
        // Across the hand, so that a finger's length has no say.
        Vec3 along = Vec3::Zero();
        for (const Digit& finger : std::span(digits).subspan(1))
            along += finger.points.front() - wrist + 0.2 * (finger.points.back() - wrist);
        const Vec3 thumbTip = (digits.front().points.front() + digits.front().points.back()) / 2;
        std::ranges::stable_sort(std::span(digits).subspan(1), {}, [&](const Digit& finger) {
            const Vec3 knuckle = finger.points.front() + 0.2 * (finger.points.back() - finger.points.front());
            return rejectFrom(knuckle - thumbTip, directionOr(along, Vec3::UnitX())).norm();
        });
    } else {
        std::ranges::stable_sort(digits, std::greater(),
                                 [&](const Digit& finger) { return view.place(finger.points.back()).z(); });
    }
    constexpr auto names = words("Thumb", "Index", "Middle", "Ring", "Pinky");
    for (std::size_t i = 0; i < digits.size(); ++i) {
        const std::size_t place = i + (hasThumb ? 0 : 1);
        digits[i].name = place < names.size() ? std::string(names[place]) : fmt::format("Finger{}", i + 1);
    }
}

void number(std::vector<Digit>& digits, std::string_view one, std::string_view ofSeveral)
{
    for (std::size_t i = 0; i < digits.size(); ++i)
        digits[i].name = digits.size() == 1 ? std::string(one) : fmt::format("{}{}", ofSeveral, i + 1);
}

} // namespace

std::string limbName(LimbKind kind, Side side, std::size_t place, std::size_t count)
{
    constexpr auto sides = words("", "Left", "Right");
    constexpr auto kinds = words("Leg", "Arm", "Wing", "Head", "Tail", "Limb");
    const std::string_view sideWord = sides.at(toSize(side));
    const std::string_view kindWord = kinds.at(toSize(kind));
    if (kind == LimbKind::Leg && (count == 2 || count == 3)) {
        constexpr auto places = words("Front", "Middle", "Hind");
        return fmt::format("{}{}{}", sideWord, place + 1 == count ? places.back() : places.at(place), kindWord);
    }
    if (count == 1 || (place == 0 && kind != LimbKind::Leg))
        return fmt::format("{}{}", sideWord, kindWord);
    return fmt::format("{}{}{}", sideWord, kindWord, place + 1);
}

std::string effectorName(std::string_view limb, std::string_view digit)
{
    if (limb.ends_with("Arm") || limb.ends_with("Leg"))
        limb.remove_suffix(3);
    return fmt::format("{}{}", limb == "Head" ? "" : limb, digit);
}

void nameDigits(const View& view, std::vector<Digit>& digits, const LimbParts& limb, LimbKind kind)
{
    if (digits.empty())
        return;
    if (kind == LimbKind::Arm) {
        nameFingers(view, digits, limb.ikPoints.back());
        return;
    }
    std::ranges::stable_sort(digits, {}, [&](const Digit& digit) {
        const Vec3 tip = view.place(digit.points.back());
        return std::abs(tip.x()) - 0.01 * tip.z();
    });
    if (kind == LimbKind::Leg)
        number(digits, "Toe", "Toe");
    else
        number(digits, "Tip", kind == LimbKind::Wing ? "Feather" : "Tip");
}

} // namespace rigwright::detect
