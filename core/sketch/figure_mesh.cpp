#include "core/sketch/figure_mesh.hpp"

#include "core/sketch/sleeve.hpp"

namespace rigwright::sketch {
namespace {

class Modeller {
public:
    explicit Modeller(const FigurePlan& plan) : m_plan(plan), m_bones(plan.bones) {}

    Geometry run()
    {
        addTrunk();
        for (const PlannedLimb& limb : m_plan.limbs) {
            if (limb.kind == LimbKind::Head) {
                addHead(limb);
                continue;
            }
            addSocket(limb);
            if (limb.kind == LimbKind::Leg)
                addLeg(limb);
            else if (limb.kind == LimbKind::Arm)
                addArm(limb);
            else
                addTapering(limb);
            if (limb.kind == LimbKind::Wing)
                addVane(limb);
        }
        return std::move(m_geometry);
    }

private:
    /// At a share of the bone's length, with a multiple of its girth.
    Station on(BoneIndex bone, double share, const Vec2& swell = Vec2::Ones()) const
    {
        const PlannedBone& planned = m_bones[bone];
        return {planned.start + (planned.end - planned.start) * share, planned.girth.cwiseProduct(swell), bone};
    }

    Station on(BoneIndex bone, double share, double swell) const { return on(bone, share, Vec2::Constant(swell)); }

    std::vector<Station> startsOf(std::span<const BoneIndex> bones) const
    {
        std::vector<Station> stations;
        for (const BoneIndex bone : bones)
            stations.push_back(on(bone, 0));
        return stations;
    }

    void add(const std::vector<Station>& stations, const Vec3& across) { addSleeve(m_geometry, stations, across); }

    void addTrunk()
    {
        std::vector<Station> stations = startsOf(m_plan.trunk);
        // The rounded end must stay below an upright figure's neck.
        Station top = on(m_plan.trunk.back(), m_plan.stance == Stance::Upright ? 0.5 : 0.8);
        top.girth = (top.girth + m_plan.girthAtNeck) / 2;
        stations.push_back(top);
        add(stations, Vec3::UnitX());
    }

    void addHead(const PlannedLimb& limb)
    {
        const BoneIndex head = limb.bones.back();
        const bool upright = m_plan.stance == Stance::Upright;
        std::vector<Station> neck = startsOf(limb.bones);
        neck.back().girth = neck[neck.size() - 2].girth.cwiseMin(0.8 * neck.back().girth);
        neck.push_back({on(head, 0.15).centre, neck.back().girth, head});
        add(neck, Vec3::UnitX());

        const PlannedBone& bone = m_bones[head];
        const double cap = std::min(bone.girth.minCoeff() / (bone.end - bone.start).norm(), 0.48);
        if (!upright) {
            add({on(head, 0.14), on(head, 0.3, 0.98), on(head, 1 - 0.55 * cap, 0.58)}, Vec3::UnitX());
            return;
        }
        add({on(head, 0.75 * cap - 0.14, 0.78), on(head, 0.45, 0.98), on(head, 1 - cap)}, Vec3::UnitX());
        // A nose, which shows the way that it faces.
        const Vec3 front = directionOr(Vec3::UnitX().cross(bone.end - bone.start), Vec3::UnitZ()) * bone.girth.y();
        add({{on(head, 0.5).centre + 0.9 * front, 0.1 * bone.girth, head},
             {on(head, 0.36).centre + 0.96 * front, 0.16 * bone.girth, head}},
            Vec3::UnitX());
    }

    /// Joins a limb to the spine, however far from it the stroke began.
    void addSocket(const PlannedLimb& limb)
    {
        const PlannedBone& first = m_bones[limb.bones.front()];
        if ((first.start - limb.anchor).norm() < first.girth.x())
            return;
        const Vec2 girth = limb.collarbone ? m_bones[*limb.collarbone].girth : Vec2(0.9 * first.girth);
        add({{limb.anchor, girth, *first.parent}, {first.start, 0.95 * first.girth, *first.parent}}, Vec3::UnitY());
    }

    void addLeg(const PlannedLimb& limb)
    {
        const BoneIndex thigh = limb.bones[0];
        const BoneIndex shin = limb.bones[1];
        const BoneIndex foot = limb.bones[2];
        const double calf = m_plan.stance == Stance::Upright ? 1.12 : 0.82;
        add({on(thigh, 0), on(thigh, 0.4, 0.92), on(shin, 0), on(shin, 0.35, calf), on(foot, 0)}, limb.normal);

        const PlannedBone& toes = m_bones[*limb.toes];
        const Station ankle = on(foot, 0);
        const double sole = toes.start.y() - toes.girth.y();
        const double instep = std::max((ankle.centre.y() - sole) / 2, toes.girth.y());
        add({{Vec3(ankle.centre.x(), sole + instep, ankle.centre.z()), Vec2(1.1 * ankle.girth.x(), instep), foot},
             on(*limb.toes, 0),
             on(*limb.toes, 0.7, Vec2(0.85, 0.9))},
            Vec3::UnitX());
    }

    void addArm(const PlannedLimb& limb)
    {
        const BoneIndex hand = limb.bones[2];
        add({on(limb.bones[0], 0), on(limb.bones[0], 0.45, 0.9), on(limb.bones[1], 0), on(limb.bones[1], 0.35, 1.04),
             on(hand, 0), on(hand, 0.4, Vec2(1.65, 0.8)), on(hand, 0.9, Vec2(1.3, 0.55))},
            Vec3::UnitZ());
    }

    void addTapering(const PlannedLimb& limb)
    {
        std::vector<Station> stations = startsOf(limb.bones);
        stations.push_back(on(limb.bones.back(), 1, 0.45));
        add(stations, limb.normal);
    }

    /// The flat of a wing, which trails behind its bones.
    void addVane(const PlannedLimb& limb)
    {
        std::vector<Station> stations = startsOf(limb.bones);
        stations.push_back(on(limb.bones.back(), 1));
        const Vec3 span = stations.back().centre - stations.front().centre;
        const Vec3 along = directionOr(span, Vec3::UnitX());
        const Vec3 behind = m_plan.stance == Stance::Upright ? -Vec3::UnitY() : -Vec3::UnitZ();
        const Vec3 trailing = directionOr(rejectFrom(behind, along), along.unitOrthogonal());
        constexpr std::array halfChords{0.11, 0.19, 0.12, 0.02};
        for (std::size_t i = 0; i < stations.size(); ++i) {
            const double halfChord = halfChords.at(i) * span.norm();
            stations[i].centre += trailing * (0.9 * halfChord);
            stations[i].girth = {0.4 * stations[i].girth.x(), halfChord};
        }
        add(stations, along.cross(trailing));
    }

    const FigurePlan& m_plan;
    const PerBone<PlannedBone>& m_bones;
    Geometry m_geometry{.influencesPerVertex = 4};
};

} // namespace

Geometry meshFigure(const FigurePlan& plan)
{
    return Modeller(plan).run();
}

} // namespace rigwright::sketch
