#pragma once

#include "core/base/schema.hpp"
#include "core/skin/skin_settings.hpp"

/// How a .rigw holds it: see `core/base/schema.hpp`.
namespace rigwright::saved {

// clang-format off
template <> inline constexpr auto schema<FalloffEnd> = std::tuple(
    field("outer", &FalloffEnd::outer),
    field("inner", &FalloffEnd::inner),
    field("cap", &FalloffEnd::cap));
template <> inline constexpr auto schema<BoneSkinning> = std::tuple(
    sparse("hasFalloff", &BoneSkinning::hasFalloff),
    sparse("atPivot", &BoneSkinning::atPivot),
    sparse("atEnd", &BoneSkinning::atEnd),
    sparse("booleanCutter", &BoneSkinning::booleanCutter),
    sparse("twistBone", &BoneSkinning::twistBone));
template <> inline constexpr auto schema<ChannelPoint> = std::tuple(
    required("across", &ChannelPoint::across),
    required("weight", &ChannelPoint::weight));
template <> inline constexpr auto schema<FalloffCurve> = std::tuple(
    field("type", &FalloffCurve::type),
    sparse("channel", &FalloffCurve::channel));
template <> inline constexpr auto schema<PaintedVertex> = std::tuple(
    required("at", &PaintedVertex::at),
    required("bones", &PaintedVertex::bones),
    required("weights", &PaintedVertex::weights));
template <> inline constexpr auto schema<Weighting> = std::tuple(
    required("mesh", &Weighting::mesh),
    field("origin", &Weighting::origin),
    field("bone", &Weighting::bone),
    sparse("unreachedToNearest", &Weighting::unreachedToNearest),
    sparse("smoothingPasses", &Weighting::smoothingPasses),
    sparse("mirror", &Weighting::mirror),
    sparse("paint", &Weighting::paint),
    sparse("pruneBelow", &Weighting::pruneBelow),
    sparse("bonesPerVertex", &Weighting::bonesPerVertex));
template <> inline constexpr auto schema<AddedMesh> = std::tuple(
    required("name", &AddedMesh::name),
    required("file", &AddedMesh::file),
    field("placement", &AddedMesh::sourceFromFile),
    field("textures", &AddedMesh::textures));

template <> inline constexpr auto schema<VertexMove> = std::tuple(
    required("at", &VertexMove::at),
    required("by", &VertexMove::by));
template <> inline constexpr auto schema<VertexCorrection> = std::tuple(
    required("mesh", &VertexCorrection::mesh),
    required("moves", &VertexCorrection::moves));
template <> inline constexpr auto schema<BoneCorrection> = std::tuple(
    required("bone", &BoneCorrection::bone),
    required("offset", &BoneCorrection::offset));
template <> inline constexpr auto schema<ShapeCorrection> = std::tuple(
    required("mesh", &ShapeCorrection::mesh),
    required("shape", &ShapeCorrection::shape),
    required("weight", &ShapeCorrection::weight));
template <> inline constexpr auto schema<SmartKey> = std::tuple(
    required("name", &SmartKey::name),
    required("rotation", &SmartKey::rotation),
    sparse("vertices", &SmartKey::vertices),
    sparse("bones", &SmartKey::bones),
    sparse("shapes", &SmartKey::shapes));
template <> inline constexpr auto schema<Smartskin> = std::tuple(
    required("bone", &Smartskin::bone),
    field("drive", &Smartskin::drive),
    sparse("keys", &Smartskin::keys));

template <> inline constexpr auto schema<MeshVisibility> = std::tuple(
    required("mesh", &MeshVisibility::mesh),
    field("hidden", &MeshVisibility::hidden));
template <> inline constexpr auto schema<SkinSettings> = std::tuple(
    sparse("addedMeshes", &SkinSettings::addedMeshes),
    sparse("falloff", &SkinSettings::falloff),
    sparse("weightings", &SkinSettings::weightings),
    sparse("smartskins", &SkinSettings::smartskins),
    sparse("visibility", &SkinSettings::visibility));

template <> inline constexpr bool onOneLine<FalloffEnd> = true;
template <> inline constexpr bool onOneLine<ChannelPoint> = true;
template <> inline constexpr bool onOneLine<PaintedVertex> = true;
template <> inline constexpr bool onOneLine<VertexMove> = true;
template <> inline constexpr bool onOneLine<ShapeCorrection> = true;
// clang-format on

} // namespace rigwright::saved
