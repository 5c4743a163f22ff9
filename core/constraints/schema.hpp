#pragma once

#include "core/base/schema.hpp"
#include "core/character/schema.hpp"
#include "core/constraints/constraints.hpp"

/// How a .rigw holds it: see `core/base/schema.hpp`.
namespace rigwright::saved {

// clang-format off
template <> inline constexpr auto schema<BoneOrNull> = std::tuple(
    field("bone", &BoneOrNull::bone),
    field("null", &BoneOrNull::null));
template <> inline constexpr auto schema<NullPlace> = std::tuple(
    required("transform", &NullPlace::parentFromNull),
    sparse("turns", &NullPlace::turns));
template <class Value> inline constexpr auto schema<ClipKey<Value>> = std::tuple(
    required("clip", &ClipKey<Value>::clip),
    required("seconds", &ClipKey<Value>::seconds),
    required("value", &ClipKey<Value>::value));
template <class Value> inline constexpr auto schema<Keyable<Value>> = std::tuple(
    field("value", &Keyable<Value>::unkeyed),
    sparse("keys", &Keyable<Value>::keys),
    sparse("eased", &Keyable<Value>::eased));
template <> inline constexpr auto schema<Null> = std::tuple(
    required("id", &Null::id),
    required("name", &Null::name),
    field("parent", &Null::parent),
    field("place", &Null::place),
    sparse("handles", &Null::handles));
template <> inline constexpr auto schema<LimitRange> = std::tuple(
    required("lower", &LimitRange::lower),
    required("upper", &LimitRange::upper));
template <> inline constexpr auto schema<PathSettings> = std::tuple(
    required("points", &PathSettings::points),
    sparse("closed", &PathSettings::closed),
    field("facesAlong", &PathSettings::facesAlong),
    field("share", &PathSettings::share));
template <> inline constexpr auto schema<SpringSettings> = std::tuple(
    field("stiffness", &SpringSettings::stiffness),
    field("damping", &SpringSettings::damping),
    field("gravity", &SpringSettings::gravity),
    sparse("collides", &SpringSettings::collides),
    sparse("clearance", &SpringSettings::clearance),
    sparse("freeMass", &SpringSettings::freeMass),
    sparse("stretches", &SpringSettings::stretches));
template <> inline constexpr auto schema<Constraint> = std::tuple(
    required("type", &Constraint::type),
    required("on", &Constraint::subject),
    sparse("target", &Constraint::target),
    sparse("secondTarget", &Constraint::secondTarget),
    sparse("weight", &Constraint::weight),
    sparse("enabled", &Constraint::enabled),
    sparse("offset", &Constraint::offset),
    sparse("blend", &Constraint::blend),
    sparse("rollScale", &Constraint::rollScale),
    sparse("axis", &Constraint::axis),
    sparse("upAxis", &Constraint::upAxis),
    sparse("clips", &Constraint::clips),
    sparse("mesh", &Constraint::mesh),
    sparse("limits", &Constraint::limits),
    sparse("path", &Constraint::path),
    sparse("spring", &Constraint::spring));
template <> inline constexpr auto schema<Constraints> = std::tuple(
    sparse("nulls", &Constraints::nulls),
    sparse("list", &Constraints::list));

template <> inline constexpr bool onOneLine<BoneOrNull> = true;
template <> inline constexpr bool onOneLine<NullPlace> = true;
template <> inline constexpr bool onOneLine<LimitRange> = true;
template <> inline constexpr bool onOneLine<SpringSettings> = true;
template <class Value> inline constexpr bool onOneLine<ClipKey<Value>> = true;
// clang-format on

} // namespace rigwright::saved
