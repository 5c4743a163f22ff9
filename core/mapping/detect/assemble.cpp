#include "core/mapping/detect/assemble.hpp"

#include "core/mapping/detect/bend_planes.hpp"
#include "core/mapping/detect/degree.hpp"
#include "core/mapping/detect/detached_parts.hpp"
#include "core/mapping/detect/facing.hpp"
#include "core/mapping/detect/mapping_builder.hpp"
#include "core/mapping/detect/node_names.hpp"
#include "core/mapping/detect/trunk.hpp"

#include <fmt/format.h>

namespace rigwright::detect {
namespace {

struct LimbDraft {
    MappingNode node;
    LimbParts parts;
    std::vector<Digit> digits;
};

Side opposite(Side side)
{
    return side == Side::Left ? Side::Right : Side::Left;
}

class Assembly {
public:
    Assembly(const View& view, const BodyPlan& plan)
        : m_view(view), m_figure(view.figure), m_plan(plan), m_builder(view.figure)
    {
    }

    Mapping run()
    {
        const Trunk trunk = findTrunk(m_view, m_plan);
        m_pelvis = *addMidline({.type = NodeType::Pelvis, .name = "Pelvis", .assessment = trunk.pelvisAssessment},
                               {trunk.pelvis});
        for (const std::vector<BoneIndex>& spine : trunk.spines)
            addMidline({.type = NodeType::Spine,
                        .name = "Spine",
                        .parent = carrierOf(spine.front()),
                        .assessment =
                            Assessment{0.95, "runs along the midline, from the pelvis towards the limbs or the head"}},
                       spine);
        for (const LimbKind kind : enumValues<LimbKind>())
            addLimbs(kind);
        if (!trunk.head.empty())
            addHead(trunk.head);
        if (m_plan.tail)
            addEnd(LimbKind::Tail, m_plan.tail->path,
                   {m_plan.tail->confidence * 0.95, "a chain on the midline that trails behind the body"});

        Mapping mapping = m_builder.mapping();
        mapping.detachedParts = findDetachedParts(m_figure, mapping);
        return mapping;
    }

private:
    std::optional<NodeId> addMidline(MappingNode node, const std::vector<BoneIndex>& bones)
    {
        const Vec3 normal =
            naturalPlane(m_view, node.type, node.kind, m_figure[bones.back()].at - m_figure[bones.front()].at);
        return m_builder.add(std::move(node), {.extension = bones}, normal, normal);
    }

    std::optional<NodeId> addEnd(LimbKind kind, const std::vector<BoneIndex>& bones, Assessment assessment)
    {
        return addMidline({.name = limbName(kind, Side::Centre, 0, 1),
                           .parent = carrierOf(bones.front()),
                           .kind = kind,
                           .assessment = std::move(assessment)},
                          bones);
    }

    void addHead(const std::vector<BoneIndex>& bones)
    {
        const auto head =
            addEnd(LimbKind::Head, bones, {m_plan.head->confidence * 0.97, "leads the body, on the midline"});
        if (!head || m_builder.node(*head).extension->last != bones.back())
            return;
        if (const auto jaw = findJaw(m_view, bones.back()))
            addMidline({.type = NodeType::Effector,
                        .name = jaw->name,
                        .parent = head,
                        .assessment = Assessment{0.75, "hinges on the skull and runs forward and down"}},
                       jaw->run.extension);
    }

    /// The pelvis or spine that moves a branch. Thighs that hang from the base of the spine belong to the pelvis.
    [[nodiscard]] NodeId carrierOf(BoneIndex top, LimbKind kind = LimbKind::Other) const
    {
        const auto socket = m_figure[top].parent;
        const NodeId carrier = m_builder.trunkFor(top);
        const bool hips = kind == LimbKind::Leg && m_plan.upright && m_plan.legs().size() == 1;
        return hips && m_builder.node(carrier).extension->first == socket ? m_pelvis : carrier;
    }

    /// A stem that several appendages share is the auxiliary of the one that is a limb, if only one is.
    void extendAuxiliary(Run& run) const
    {
        std::vector<BoneIndex> stem;
        auto bone = m_figure[(run.auxiliary.empty() ? run.extension : run.auxiliary).front()].parent;
        for (; bone && m_view.symmetry.paired[*bone]; bone = m_figure[*bone].parent) {
            if (std::ranges::count_if(m_plan.limbs, [&](const Verdict& limb) {
                    return std::ranges::any_of(limb.stance.girdle->members, [&](const Appendage& member) {
                        return m_figure.descendsFrom(member.bones.front(), *bone);
                    });
                }) > 1)
                break;
            stem.push_back(*bone);
        }
        run.auxiliary.insert(run.auxiliary.begin(), stem.rbegin(), stem.rend());
    }

    [[nodiscard]] LimbDraft draft(const Verdict& verdict, const Appendage& member) const
    {
        const Girdle& girdle = *verdict.stance.girdle;
        const Appendage& twin = &member == girdle.members.data() ? girdle.members.back() : girdle.members.front();
        MappingNode node{.kind = verdict.kind, .side = sideOf(m_view, girdle, member)};
        if (member.pin) {
            node.kind = member.pin->kind;
            node.side = member.pin->side;
            node.assessment = {
                1, fmt::format("pinned at bone '{}'", m_figure.evidence.character.skeleton[member.pin->bone].name)};
        } else if (twin.pin) {
            node.side = twin.pin->side == Side::Centre ? node.side : opposite(twin.pin->side);
            node.assessment = {atMost(0.3, girdle.match), "mirrors a pinned limb"};
        } else {
            node.assessment = {
                0.99 * ramp(verdict.confidence, -0.2, 0.85) * atMost(0.2, girdle.match),
                fmt::format("{}, {}", verdict.reason, girdle.alone() ? "but has no twin" : "with a mirror twin")};
        }
        node.parent = carrierOf(member.bones.front(), node.kind);

        LimbDraft limb{.parts =
                           divideLimb(m_view, girdle, member, node.kind, m_plan.upright && m_plan.legs().size() == 1)};
        extendAuxiliary(limb.parts.run);
        if (node.kind != LimbKind::Head)
            limb.digits = findDigits(m_figure, limb.parts, node.kind);
        limb.node = std::move(node);
        return limb;
    }

    /// The ids of the limb and then of its effectors; none if its bones are taken.
    std::vector<NodeId> add(LimbDraft& limb)
    {
        const LimbKind kind = limb.node.kind;
        const auto auxiliaryPlane = [&](const Run& run, NodeType type) {
            const BoneIndex top = (run.auxiliary.empty() ? run.extension : run.auxiliary).front();
            return naturalPlane(m_view, type, kind, m_figure[run.extension.front()].at - m_figure[top].at);
        };
        const auto id = m_builder.add(limb.node, limb.parts.run, limbPlane(m_view, limb.parts, kind),
                                      auxiliaryPlane(limb.parts.run, NodeType::Limb));
        if (!id)
            return {};
        for (const BoneIndex bone : limb.parts.rollBones)
            m_builder.addRollBone(bone, *id);

        const MappingNode added = m_builder.node(*id);
        const Assessment assessment{std::min(added.assessment->confidence + 0.2, 0.95),
                                    kind == LimbKind::Wing ? "branches from the wing"
                                                           : "grows from the end of the limb"};
        std::vector<NodeId> ids{*id};
        nameDigits(m_view, limb.digits, limb.parts, kind);
        for (const Digit& digit : limb.digits) {
            if (!m_figure.descendsFrom(digit.run.extension.front(), added.auxiliary.value_or(*added.extension).first))
                continue;
            const MappingNode node{.type = NodeType::Effector,
                                   .name = effectorName(added.name, digit.name),
                                   .parent = id,
                                   .assessment = assessment};
            if (const auto effector = m_builder.add(node, digit.run, digitPlane(m_view, digit, limb.digits, kind),
                                                    auxiliaryPlane(digit.run, NodeType::Effector)))
                ids.push_back(*effector);
        }
        return ids;
    }

    void addGirdle(const Verdict& verdict, std::size_t place, std::size_t count)
    {
        std::vector<LimbDraft> limbs;
        for (const Appendage& member : verdict.stance.girdle->members) {
            MappingNode& node = limbs.emplace_back(draft(verdict, member)).node;
            node.name = node.kind == verdict.kind ? limbName(node.kind, node.side, place, count)
                                                  : limbName(node.kind, node.side, 0, 1);
        }
        std::ranges::stable_sort(limbs, {}, [](const LimbDraft& limb) { return limb.node.side; });
        if (limbs.size() == 1) {
            add(limbs.front());
            return;
        }
        if (verdict.kind == LimbKind::Arm) {
            dropUnmatched(limbs[0].digits, limbs[1].digits);
            dropUnmatched(limbs[1].digits, limbs[0].digits);
        }
        const std::vector<NodeId> left = add(limbs[0]);
        const std::vector<NodeId> right = add(limbs[1]);
        if (left.empty() || right.empty() || limbs[0].node.kind != limbs[1].node.kind)
            return;
        for (std::size_t i = 0; i < (left.size() == right.size() ? left.size() : 1); ++i)
            m_builder.pair(left[i], right[i]);
    }

    void addLimbs(LimbKind kind)
    {
        std::vector<const Verdict*> girdles;
        for (const Verdict& limb : m_plan.limbs)
            if (limb.kind == kind)
                girdles.push_back(&limb);
        // From the front, or from the top of an upright trunk.
        std::ranges::stable_sort(girdles, std::greater(), [&](const Verdict* limb) {
            const Vec3 place = 3 * limb->stance.base + limb->stance.tip;
            return m_plan.upright && kind != LimbKind::Leg ? place.y() : place.z();
        });
        for (std::size_t place = 0; place < girdles.size(); ++place)
            addGirdle(*girdles[place], place, girdles.size());
    }

    const View& m_view;
    const Figure& m_figure;
    const BodyPlan& m_plan;
    MappingBuilder m_builder;
    NodeId m_pelvis{};
};

} // namespace

Mapping assembleMapping(const View& view, const BodyPlan& plan)
{
    return Assembly(view, plan).run();
}

} // namespace rigwright::detect
