#pragma once

#include "core/base/schema.hpp"
#include "core/character/project.hpp"

/// How a .rigw holds it: see `core/base/schema.hpp`.
namespace rigwright::saved {

// clang-format off
template <> inline constexpr auto schema<Transform> = std::tuple(
    field("translation", &Transform::translation),
    field("rotation", &Transform::rotation),
    field("scale", &Transform::scale));
template <> inline constexpr auto schema<SourcePoses> = std::tuple(
    required("saved", &SourcePoses::saved),
    required("orient", &SourcePoses::orient),
    required("bind", &SourcePoses::bind));
template <> inline constexpr auto schema<Bone> = std::tuple(
    required("name", &Bone::name),
    field("parent", &Bone::parent),
    required("rest", &Bone::parentFromBone),
    required("source", &Bone::source),
    field("end", &Bone::endInBone),
    sparse("type", &Bone::type),
    sparse("inheritance", &Bone::inheritance));

template <> inline constexpr auto schema<SourceSpace> = std::tuple(
    required("up", &SourceSpace::up),
    required("front", &SourceSpace::front),
    required("metresPerUnit", &SourceSpace::metresPerUnit),
    field("groundHeight", &SourceSpace::groundHeight));
template <> inline constexpr auto schema<PartialSpace> = std::tuple(
    field("up", &PartialSpace::up),
    field("front", &PartialSpace::front),
    field("metresPerUnit", &PartialSpace::metresPerUnit),
    field("groundHeight", &PartialSpace::groundHeight));
template <> inline constexpr auto schema<ClipTime> = std::tuple(
    required("clip", &ClipTime::clip),
    required("seconds", &ClipTime::seconds));
template <> inline constexpr auto schema<RestChoice> = std::tuple(
    required("mode", &RestChoice::mode),
    field("clipTime", &RestChoice::clipTime));
template <> inline constexpr auto schema<SkeletonOptions> = std::tuple(
    field("startBone", &SkeletonOptions::startBone),
    field("rest", &SkeletonOptions::rest),
    sparse("space", &SkeletonOptions::space));
template <> inline constexpr auto schema<Pin> = std::tuple(
    required("bone", &Pin::bone),
    required("role", &Pin::role),
    sparse("kind", &Pin::kind),
    sparse("side", &Pin::side));
template <> inline constexpr auto schema<LimbCounts> = std::tuple(
    field("legs", &LimbCounts::legs),
    field("arms", &LimbCounts::arms),
    field("wings", &LimbCounts::wings));
template <> inline constexpr auto schema<DetectionOptions> = std::tuple(
    field("rollMaxAngleDegrees", &DetectionOptions::rollMaxAngleDegrees),
    field("auxiliaryFactor", &DetectionOptions::auxiliaryFactor),
    sparse("pins", &DetectionOptions::pins),
    sparse("limbs", &DetectionOptions::limbs));

template <> inline constexpr auto schema<BoneShape> = std::tuple(
    field("type", &BoneShape::type),
    field("halfExtents", &BoneShape::halfExtents),
    field("centre", &BoneShape::centreInBone),
    field("rotation", &BoneShape::boneFromShape));
template <> inline constexpr auto schema<SleepSettings> = std::tuple(
    field("seconds", &SleepSettings::seconds),
    field("linearSpeed", &SleepSettings::linearSpeed),
    field("angularSpeed", &SleepSettings::angularSpeed));
template <> inline constexpr auto schema<JointSoftness> = std::tuple(
    field("linearMixing", &JointSoftness::linearMixing),
    field("angularMixing", &JointSoftness::angularMixing),
    field("linearErrorReduction", &JointSoftness::linearErrorReduction),
    field("angularErrorReduction", &JointSoftness::angularErrorReduction));
template <> inline constexpr auto schema<BonePhysics> = std::tuple(
    field("physicalized", &BonePhysics::physicalized),
    field("autoSize", &BonePhysics::autoSize),
    field("shape", &BonePhysics::shape),
    field("useMass", &BonePhysics::useMass),
    field("density", &BonePhysics::density),
    field("restitution", &BonePhysics::restitution),
    field("friction", &BonePhysics::friction),
    field("linearDamping", &BonePhysics::linearDamping),
    field("angularDamping", &BonePhysics::angularDamping),
    field("lowerLimitDegrees", &BonePhysics::lowerLimitDegrees),
    field("upperLimitDegrees", &BonePhysics::upperLimitDegrees),
    field("tagRgb", &BonePhysics::tagRgb),
    field("sleep", &BonePhysics::sleep),
    field("softness", &BonePhysics::softness));
template <> inline constexpr auto schema<DisplayShape> = std::tuple(
    field("enabled", &DisplayShape::enabled),
    field("autoCompute", &DisplayShape::autoCompute),
    field("shape", &DisplayShape::shape),
    field("rgb", &DisplayShape::rgb));
template <> inline constexpr auto schema<PerceptionBox> = std::tuple(
    required("extents", &PerceptionBox::extents),
    field("offset", &PerceptionBox::offset));
template <> inline constexpr auto schema<Perception> = std::tuple(
    field("box", &Perception::box),
    sparse("mesh", &Perception::mesh),
    field("maxVoxelsPerAxis", &Perception::maxVoxelsPerAxis));
template <> inline constexpr auto schema<NamedValue> = std::tuple(
    required("name", &NamedValue::name),
    required("value", &NamedValue::value));
template <> inline constexpr auto schema<BlendShapeGroup> = std::tuple(
    required("mesh", &BlendShapeGroup::mesh),
    sparse("weights", &BlendShapeGroup::weights));
template <> inline constexpr auto schema<Variant> = std::tuple(
    required("name", &Variant::name),
    sparse("isGroup", &Variant::isGroup),
    field("weight", &Variant::weight));
template <> inline constexpr auto schema<VariantGroup> = std::tuple(
    required("name", &VariantGroup::name),
    field("mode", &VariantGroup::mode),
    field("members", &VariantGroup::members));
template <> inline constexpr auto schema<BodySettings> = std::tuple(
    field("entityRgb", &BodySettings::entityRgb),
    field("displayColourWeight", &BodySettings::displayColourWeight),
    sparse("perception", &BodySettings::perception),
    field("blendShapeGroups", &BodySettings::blendShapeGroups),
    sparse("blindData", &BodySettings::blindData),
    sparse("variants", &BodySettings::variants),
    sparse("kilograms", &BodySettings::kilograms));
template <> inline constexpr auto schema<IkLimits> = std::tuple(
    field("lowerDegrees", &IkLimits::lowerDegrees),
    field("upperDegrees", &IkLimits::upperDegrees));
template <> inline constexpr auto schema<BoneTurn> = std::tuple(
    field("rotation", &BoneTurn::rotation),
    field("typedDegrees", &BoneTurn::typedDegrees));
template <> inline constexpr auto schema<Handles> = std::tuple(
    sparse("move", &Handles::move),
    sparse("turn", &Handles::turn),
    sparse("scale", &Handles::scale));
template <> inline constexpr auto schema<BonePosing> = std::tuple(
    field("ikLimits", &BonePosing::ikLimits),
    field("stretchAxes", &BonePosing::stretchAxes),
    field("rollMethod", &BonePosing::rollMethod),
    sparse("eulerOrder", &BonePosing::eulerOrder),
    field("turn", &BonePosing::turn),
    sparse("handles", &BonePosing::handles));
template <> inline constexpr auto schema<BoneFlags> = std::tuple(
    sparse("locked", &BoneFlags::locked),
    sparse("hidden", &BoneFlags::hidden),
    sparse("attached", &BoneFlags::attached),
    sparse("lockIk", &BoneFlags::lockIk));
template <> inline constexpr auto schema<BoneOrigin> = std::tuple(
    sparse("added", &BoneOrigin::added),
    field("sourceName", &BoneOrigin::sourceName));
template <> inline constexpr auto schema<BoneSettings> = std::tuple(
    field("physics", &BoneSettings::physics),
    sparse("posing", &BoneSettings::posing),
    field("display", &BoneSettings::display),
    sparse("flags", &BoneSettings::flags),
    sparse("origin", &BoneSettings::origin),
    sparse("skinning", &BoneSettings::skinning));

template <> inline constexpr auto schema<RollShares> = std::tuple(
    field("extraction", &RollShares::extraction),
    field("propagation", &RollShares::propagation));
template <> inline constexpr auto schema<FootRoll> = std::tuple(
    field("heelDegrees", &FootRoll::heelDegrees),
    field("ballDegrees", &FootRoll::ballDegrees),
    field("toeDegrees", &FootRoll::toeDegrees));
template <> inline constexpr auto schema<GoalControls> = std::tuple(
    field("positionReach", &GoalControls::positionReach),
    field("rotationReach", &GoalControls::rotationReach),
    field("swivelDegrees", &GoalControls::swivelDegrees),
    sparse("foot", &GoalControls::foot),
    sparse("rollDegrees", &GoalControls::rollDegrees));
template <> inline constexpr auto schema<IkGoal> = std::tuple(
    required("position", &IkGoal::positionInSource),
    field("turn", &IkGoal::turnInSource),
    sparse("controls", &IkGoal::controls));
template <> inline constexpr auto schema<NodePosing> = std::tuple(
    sparse("upperRoll", &NodePosing::upperRoll),
    sparse("lowerRoll", &NodePosing::lowerRoll),
    sparse("softness", &NodePosing::softness),
    sparse("maxStretch", &NodePosing::maxStretch),
    field("pinned", &NodePosing::pinned),
    sparse("pullsBody", &NodePosing::pullsBody),
    field("goal", &NodePosing::goal));

template <> inline constexpr auto schema<Chain> = std::tuple(
    required("first", &Chain::first),
    required("last", &Chain::last),
    required("normal", &Chain::normalInFirst));
template <> inline constexpr auto schema<NodePosition> = std::tuple(
    field("x", &NodePosition::x),
    field("y", &NodePosition::y));
template <> inline constexpr auto schema<Assessment> = std::tuple(
    field("confidence", &Assessment::confidence),
    field("reason", &Assessment::reason));
template <> inline constexpr auto schema<MappingNode> = std::tuple(
    required("id", &MappingNode::id),
    required("type", &MappingNode::type),
    required("name", &MappingNode::name),
    field("parent", &MappingNode::parent),
    sparse("kind", &MappingNode::kind),
    sparse("side", &MappingNode::side),
    field("twin", &MappingNode::twin),
    field("auxiliary", &MappingNode::auxiliary),
    field("extension", &MappingNode::extension),
    field("position", &MappingNode::position),
    field("assessment", &MappingNode::assessment),
    sparse("posing", &MappingNode::posing));
template <> inline constexpr auto schema<RollBone> = std::tuple(
    required("bone", &RollBone::bone),
    field("share", &RollBone::share));
template <> inline constexpr auto schema<DetachedPart> = std::tuple(
    required("bone", &DetachedPart::bone),
    required("limb", &DetachedPart::limb));
template <> inline constexpr auto schema<Mapping> = std::tuple(
    field("origin", &Mapping::origin),
    field("nodes", &Mapping::nodes),
    sparse("rollBones", &Mapping::rollBones),
    sparse("detachedParts", &Mapping::detachedParts),
    field("confidence", &Mapping::confidence));

template <> inline constexpr auto schema<StatedJoint> = std::tuple(
    required("bone", &StatedJoint::bone),
    required("joint", &StatedJoint::joint),
    sparse("side", &StatedJoint::side));
template <> inline constexpr auto schema<Source> = std::tuple(
    sparse("file", &Source::file),
    field("hasBindPose", &Source::hasBindPose),
    field("statedSpace", &Source::statedSpace),
    sparse("textures", &Source::textures),
    sparse("statedJoints", &Source::statedJoints),
    sparse("textureFolders", &Source::textureFolders));
template <> inline constexpr auto schema<PendingUpgrade> = std::tuple(
    sparse("shapes", &PendingUpgrade::shapes),
    sparse("sourceClips", &PendingUpgrade::sourceClips),
    sparse("recipes", &PendingUpgrade::recipes));
template <> inline constexpr auto schema<ClipName> = std::tuple(
    required("clip", &ClipName::clip),
    required("name", &ClipName::name));
template <> inline constexpr bool onOneLine<StatedJoint> = true;
template <> inline constexpr bool onOneLine<Transform> = true;
template <> inline constexpr bool onOneLine<SourceSpace> = true;
template <> inline constexpr bool onOneLine<PartialSpace> = true;
template <> inline constexpr bool onOneLine<RestChoice> = true;
template <> inline constexpr bool onOneLine<ClipName> = true;
template <> inline constexpr bool onOneLine<Pin> = true;
template <> inline constexpr bool onOneLine<SleepSettings> = true;
template <> inline constexpr bool onOneLine<JointSoftness> = true;
template <> inline constexpr bool onOneLine<IkLimits> = true;
template <> inline constexpr bool onOneLine<BoneTurn> = true;
template <> inline constexpr bool onOneLine<RollShares> = true;
template <> inline constexpr bool onOneLine<FootRoll> = true;
template <> inline constexpr bool onOneLine<Chain> = true;
template <> inline constexpr bool onOneLine<NodePosition> = true;
template <> inline constexpr bool onOneLine<Assessment> = true;
template <> inline constexpr bool onOneLine<RollBone> = true;
template <> inline constexpr bool onOneLine<DetachedPart> = true;
template <> inline constexpr bool onOneLine<PerceptionBox> = true;
template <> inline constexpr bool onOneLine<NamedValue> = true;
template <> inline constexpr bool onOneLine<Variant> = true;
template <> inline constexpr bool onOneLine<BoneFlags> = true;
template <> inline constexpr bool onOneLine<BoneOrigin> = true;
// clang-format on

} // namespace rigwright::saved
