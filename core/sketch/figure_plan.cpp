#include "core/sketch/figure_plan.hpp"

#include "core/mapping/detect/node_names.hpp"
#include "core/mapping/ik_plane.hpp"
#include "core/sketch/limb_shape.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace rigwright::sketch {
namespace {

constexpr std::size_t tailBones = 5;
/// Legs that end within this share of their length of the lowest were meant to stand on the same ground.
constexpr double groundSlack = 0.1;

/// "LeftHindLeg" and "Foot" give "LeftHindFoot"; "LeftLeg3" gives "LeftFoot3".
std::string boneName(const PlannedLimb& limb, std::string_view part)
{
    const std::string word = detect::limbName(limb.kind, Side::Centre, 0, 1);
    std::string name = limb.name;
    return name.replace(name.rfind(word), word.size(), part);
}

class Planner {
public:
    Planner(const Reading& reading, Posture posture)
        : m_reading(reading),
          m_trunk(reading, posture),
          m_shaper(reading, m_trunk, posture),
          m_posture(posture),
          m_upright(reading.spine->stance == Stance::Upright)
    {
    }

    FigurePlan run()
    {
        m_plan.stance = m_reading.spine->stance;
        addTrunk();
        if (girdlesOf(LimbKind::Head).empty())
            addHead({.name = "Head", .kind = LimbKind::Head, .anchor = m_trunk.at(m_trunk.neckPlace())}, std::nullopt);
        findLowestAnkle();
        for (const LimbKind kind :
             {LimbKind::Head, LimbKind::Arm, LimbKind::Wing, LimbKind::Leg, LimbKind::Tail, LimbKind::Other})
            addLimbs(kind);
        if (m_reading.spine->hipPlace > 0)
            addRestOfSpineAsTail();
        if (m_lowestAnkle)
            return std::move(m_plan);
        m_plan.ground = m_plan.bones[m_plan.trunk.front()].start.y();
        for (const PlannedBone& bone : m_plan.bones)
            m_plan.ground = std::min(m_plan.ground, std::min(bone.start.y(), bone.end.y()) - bone.girth.y());
        return std::move(m_plan);
    }

private:
    void addTrunk()
    {
        const std::size_t bones = m_upright ? 4 : std::clamp<std::size_t>(m_reading.limbs.size(), 5, 12);
        const auto placeOf = [&](std::size_t i) {
            return std::lerp(m_reading.spine->hipPlace, m_trunk.neckPlace(),
                             static_cast<double>(i) / static_cast<double>(bones));
        };
        std::optional<BoneIndex> parent;
        for (std::size_t i = 0; i < bones; ++i) {
            std::string name = i + 1 == bones ? "Chest" : fmt::format("Spine{}", i);
            parent = m_plan.bones.add({i == 0 ? "Hips" : name, parent, m_trunk.at(placeOf(i)),
                                       m_trunk.at(placeOf(i + 1)), Vec3::UnitX(), m_trunk.girthAt(placeOf(i))});
            m_plan.trunk.push_back(*parent);
        }
        m_plan.girthAtNeck = m_trunk.girthAt(m_trunk.neckPlace());
    }

    /// A stroke for each pair or single limb of a kind, from the head back.
    std::vector<const LimbReading*> girdlesOf(LimbKind kind) const
    {
        std::vector<const LimbReading*> girdles;
        for (const LimbReading& limb : m_reading.limbs)
            if (limb.kind == kind && (!limb.twin || limb.side == Side::Left))
                girdles.push_back(&limb);
        std::ranges::stable_sort(girdles, std::greater(), &LimbReading::place);
        return girdles;
    }

    /// The hindmost legs hang from the pelvis even where they start a little way along the spine.
    BoneIndex carrierOf(const LimbReading& limb) const
    {
        const LimbReading* hindmost = limb.kind == LimbKind::Leg ? girdlesOf(LimbKind::Leg).back() : nullptr;
        if ((hindmost == &limb || (hindmost != nullptr && hindmost->twin == limb.stroke)) && limb.place < 0.5)
            return m_plan.trunk.front();
        const auto bones = static_cast<double>(m_plan.trunk.size());
        return m_plan.trunk[static_cast<std::size_t>(std::min(m_trunk.shareOfTrunk(limb.place) * bones, bones - 1))];
    }

    void findLowestAnkle()
    {
        for (const LimbReading& limb : m_reading.limbs) {
            if (limb.kind != LimbKind::Leg)
                continue;
            const auto joints = m_shaper.jointed({&limb, limb.side});
            if (!m_lowestAnkle || joints[2].y() < *m_lowestAnkle) {
                m_lowestAnkle = joints[2].y();
                m_plan.ground = std::min(joints[2].y() - 0.08 * (joints[2] - joints[0]).norm(), joints[3].y());
            }
        }
    }

    void addLimbs(LimbKind kind)
    {
        const std::vector<const LimbReading*> girdles = girdlesOf(kind);
        for (std::size_t place = 0; place < girdles.size(); ++place) {
            const LimbReading& drawn = *girdles[place];
            const auto add = [&](const LimbSource& source) {
                addLimb({.name = detect::limbName(kind, source.side, place, girdles.size()),
                         .kind = kind,
                         .side = source.side,
                         .stroke = source.drawn->stroke,
                         .twinOfPrevious = source.side == Side::Right,
                         .anchor = m_trunk.at(std::min(source.drawn->place, m_trunk.neckPlace()))},
                        source, carrierOf(drawn));
            };
            add({&drawn, drawn.side == Side::Centre ? Side::Centre : Side::Left});
            if (drawn.side != Side::Centre)
                add({drawn.twin ? m_reading.limb(*drawn.twin) : &drawn, Side::Right});
        }
    }

    void addLimb(PlannedLimb limb, const LimbSource& source, BoneIndex carrier)
    {
        if (limb.kind == LimbKind::Head)
            addHead(std::move(limb), source);
        else if (limb.kind == LimbKind::Tail)
            addTail(std::move(limb), m_shaper.curved(source, tailBones), carrier);
        else if (limb.kind == LimbKind::Leg)
            addLeg(std::move(limb), m_shaper.jointed(source), carrier);
        else
            addArm(std::move(limb), m_shaper.jointed(source), carrier);
    }

    /// Lengthens the limb's extension by a bone, which hangs from `carrier` if it is the first.
    void extend(PlannedLimb& limb, BoneIndex carrier, std::string name, const Vec3& start, const Vec3& end,
                const Vec2& girth)
    {
        const BoneIndex parent = limb.bones.empty() ? carrier : limb.bones.back();
        limb.bones.push_back(m_plan.bones.add({std::move(name), parent, start, end, limb.normal, girth}));
    }

    void addHead(PlannedLimb limb, const std::optional<LimbSource>& source)
    {
        const LimbShaper::Head head = m_shaper.head(source, m_plan.limbs.empty());
        const std::size_t necks = head.joints.size() - 1;
        const double throat = (m_upright ? 0.55 : 0.8) * head.girth.x();
        const Vec2 base = m_upright ? Vec2::Constant(1.1 * throat) : Vec2(0.7 * m_plan.girthAtNeck);
        for (std::size_t i = 0; i < necks; ++i) {
            const double share = static_cast<double>(i) / static_cast<double>(necks);
            extend(limb, m_plan.trunk.back(), boneName(limb, "Neck") + (i == 0 ? "" : fmt::format("_{}", i + 1)),
                   head.joints[i], head.joints[i + 1], base + (Vec2::Constant(throat) - base) * share);
        }
        extend(limb, m_plan.trunk.back(), limb.name, head.joints.back(), head.crown, head.girth);
        m_plan.limbs.push_back(std::move(limb));
    }

    void addRestOfSpineAsTail()
    {
        Path joints;
        for (std::size_t i = 0; i <= tailBones; ++i)
            joints.push_back(m_trunk.at(m_reading.spine->hipPlace * (1 - static_cast<double>(i) / tailBones)));
        addTail({.name = detect::limbName(LimbKind::Tail, Side::Centre, 0, 1),
                 .kind = LimbKind::Tail,
                 .stroke = m_reading.spine->stroke,
                 .anchor = joints.front()},
                joints, m_plan.trunk.front());
    }

    void addTail(PlannedLimb limb, const Path& joints, BoneIndex carrier)
    {
        for (std::size_t i = 0; i < tailBones; ++i)
            extend(limb, carrier, fmt::format("{}_{}", limb.name, i + 1), joints[i], joints[i + 1],
                   Vec2::Constant(m_trunk.bulk() * (0.085 - 0.011 * static_cast<double>(i))));
        m_plan.limbs.push_back(std::move(limb));
    }

    static Vec3 planeOf(const std::array<Vec3, 4>& joints, LimbKind kind)
    {
        return bendNormal(std::span(joints).first(3), 0)
            .value_or(naturalNormal(NodeType::Limb, kind, joints[2] - joints[0]));
    }

    void addLeg(PlannedLimb limb, std::array<Vec3, 4> joints, BoneIndex carrier)
    {
        const Vec3 hip = joints[0];
        const double drop = hip.y() - joints[2].y();
        const bool stands = m_posture == Posture::AtRest && joints[2].y() - *m_lowestAnkle < groundSlack * drop;
        if (stands)
            for (Vec3& joint : joints)
                joint = hip + (joint - hip) * ((hip.y() - *m_lowestAnkle) / drop);

        const Vec3& ankle = joints[2];
        const double length = (joints[1] - hip).norm() + (ankle - joints[1]).norm();
        const double thigh = std::min(0.1 * length, (m_upright ? 0.17 : 0.125) * m_trunk.bulk());
        const double height = stands ? ankle.y() - m_plan.ground : 0.08 * length;
        const double reach = std::max((m_upright ? 2.3 : 1.1) * thigh, (joints[3] - ankle).norm());
        const double toe = std::min(0.3 * thigh, 0.5 * height);
        const Vec3 ball = ankle + Vec3(0, toe - height, 0.65 * reach);

        limb.normal = planeOf(joints, limb.kind);
        extend(limb, carrier, boneName(limb, "UpperLeg"), hip, joints[1], Vec2::Constant(thigh));
        extend(limb, carrier, boneName(limb, "LowerLeg"), joints[1], ankle,
               Vec2::Constant((m_upright ? 0.62 : 0.5) * thigh));
        extend(limb, carrier, boneName(limb, "Foot"), ankle, ball, Vec2::Constant(0.4 * thigh));
        m_plan.bones[limb.bones.back()].across = Vec3::UnitX();
        limb.toes = m_plan.bones.add({boneName(limb, "Toes"), limb.bones.back(), ball,
                                      ball + Vec3::UnitZ() * (0.35 * reach), Vec3::UnitX(), Vec2(0.52 * thigh, toe)});
        m_plan.limbs.push_back(std::move(limb));
    }

    /// Also a wing, or a limb of no special kind.
    void addArm(PlannedLimb limb, const std::array<Vec3, 4>& joints, BoneIndex carrier)
    {
        const Vec3& wrist = joints[2];
        const double length = (joints[1] - joints[0]).norm() + (wrist - joints[1]).norm();
        const double radius = std::min(0.095 * length, (limb.kind == LimbKind::Wing ? 0.06 : 0.105) * m_trunk.bulk());
        const Vec3 onward = directionOr(joints[3] - wrist, directionOr(wrist - joints[1], Vec3::UnitY()));
        const Vec3 tip = wrist + onward * std::max(3 * radius, (joints[3] - wrist).norm());

        limb.normal = planeOf(joints, limb.kind);
        std::array<std::string_view, 3> parts{"UpperLimb", "LowerLimb", "LimbTip"};
        if (limb.kind == LimbKind::Wing)
            parts = {"UpperWing", "LowerWing", "WingTip"};
        if (limb.kind == LimbKind::Arm)
            parts = {"UpperArm", "Forearm", "Hand"};
        if (limb.kind == LimbKind::Arm && limb.side != Side::Centre) {
            carrier =
                m_plan.bones.add({boneName(limb, "Shoulder"), carrier, limb.anchor + 0.2 * (joints[0] - limb.anchor),
                                  joints[0], Vec3::UnitY(), Vec2::Constant(1.15 * radius)});
            limb.collarbone = carrier;
        }
        extend(limb, carrier, boneName(limb, parts[0]), joints[0], joints[1], Vec2::Constant(radius));
        extend(limb, carrier, boneName(limb, parts[1]), joints[1], wrist, Vec2::Constant(0.74 * radius));
        extend(limb, carrier, boneName(limb, parts[2]), wrist, tip, Vec2::Constant(0.5 * radius));
        m_plan.limbs.push_back(std::move(limb));
    }

    const Reading& m_reading;
    TrunkShape m_trunk;
    LimbShaper m_shaper;
    Posture m_posture;
    bool m_upright;
    std::optional<double> m_lowestAnkle;
    FigurePlan m_plan;
};

} // namespace

std::string PlannedLimb::toeNodeName() const
{
    return detect::effectorName(name, "Toe");
}

Bounds FigurePlan::bounds() const
{
    Bounds box(Vec3(0, ground, 0));
    for (const PlannedBone& bone : bones)
        box.extend(bone.start).extend(bone.end);
    return box;
}

FigurePlan planFigure(const Reading& reading, Posture posture)
{
    return Planner(reading, posture).run();
}

} // namespace rigwright::sketch
