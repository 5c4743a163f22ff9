#include "core/mapping/detect/digits.hpp"

#include "core/mapping/detect/degree.hpp"

#include <numeric>

namespace rigwright::detect {
namespace {

constexpr std::size_t mostDigits = 32;

/// A branch of a hand, with any palm bones that lead to it.
struct Branch {
    std::vector<BoneIndex> palm;
    std::vector<BoneIndex> path;
    std::size_t joints = 0; ///< Counting an end that the file gives, so that every format counts alike.
};

std::size_t jointsOn(const Figure& figure, std::span<const BoneIndex> path)
{
    const auto& end = figure.evidence.character.skeleton[path.back()].endInBone;
    return path.size() + (end && !end->isZero() ? 1 : 0);
}

/// Whether several digits grow from this bone, and not one digit with correctives beside it.
bool isPalm(const Figure& figure, BoneIndex bone)
{
    const std::vector<BoneIndex>& children = figure[bone].children;
    if (children.size() < 2 || figure[children[1]].bare != figure[children[0]].bare)
        return false;
    const Joint& second = figure[children[1]];
    return (second.count > 1 || figure[children[0]].count == 1) &&
           second.link + second.reach > 0.4 * figure[bone].reach;
}

/// Divides the branches at their palm bones. A palm goes with the first digit that it carries.
std::vector<Branch> branchesFrom(const Figure& figure, std::span<const BoneIndex> tops)
{
    std::vector<Branch> branches;
    for (const BoneIndex top : tops | std::views::take(mostDigits))
        branches.push_back({.path = mainPath(figure, top)});
    for (std::size_t i = 0; i < branches.size(); ++i) {
        std::size_t palm = 0;
        for (std::size_t place = 0; place < branches[i].path.size() && branches.size() < mostDigits; ++place) {
            if (const BoneIndex bone = branches[i].path[place]; isPalm(figure, bone)) {
                palm = place + 1;
                for (const BoneIndex child : figure[bone].children | std::views::drop(1) | std::views::take(mostDigits))
                    branches.push_back({.path = mainPath(figure, child)});
            }
        }
        Branch& branch = branches[i];
        const auto split = branch.path.begin() + static_cast<std::ptrdiff_t>(palm);
        branch.palm.assign(branch.path.begin(), split);
        branch.path.erase(branch.path.begin(), split);
        branch.joints = jointsOn(figure, branch.path);
    }
    return branches;
}

/// The children of the wrist; a thumb that hangs from the forearm; and on a wing, the feathers all along it.
std::vector<BoneIndex> topsOfDigits(const Figure& figure, const LimbParts& limb, LimbKind kind)
{
    std::vector<BoneIndex> bones = limb.run.auxiliary;
    bones.insert(bones.end(), limb.run.extension.begin(), limb.run.extension.end());
    const std::span points(limb.ikPoints);
    const double forearm = points.size() > 1 ? (points.back() - points[points.size() - 2]).norm() : 0;

    std::vector<BoneIndex> tops;
    for (std::size_t i = bones.size(); i-- > 0;) {
        for (const BoneIndex child : figure[bones[i]].children) {
            const bool last = i + 1 == bones.size();
            const bool atWrist = i + 2 == bones.size() && figure[child].count > 1 && !figure[child].bare &&
                                 (figure[child].at - points.back()).norm() < 0.35 * forearm;
            const bool feather = kind == LimbKind::Wing && !figure[child].bare;
            if ((last || (child != bones[i + 1] && (atWrist || feather))) &&
                std::ranges::count(limb.rollBones, child) == 0)
                tops.push_back(child);
        }
    }
    return tops;
}

/// Sockets, correctives and props hang from a hand too, and are built unlike its digits.
void keepDigits(const Figure& figure, std::vector<Branch>& branches, LimbKind kind)
{
    std::erase_if(branches, [&](const Branch& branch) {
        const BoneIndex top = branch.path.front();
        // Without skin, a lone leaf past an ankle may be the toes, but past a wrist it is as likely to be a tip.
        return branch.palm.empty() &&
               (isBareTip(figure, top) || (kind == LimbKind::Arm && branch.joints == 1 && figure[top].skin == 0));
    });
    if (branches.size() < 3 || kind == LimbKind::Wing)
        return;
    const auto median = [&](const auto& measure) {
        std::vector<double> values;
        for (const Branch& branch : branches)
            if (branch.joints > 1)
                values.push_back(measure(branch));
        std::ranges::sort(values);
        return values.size() < 2 ? 0 : values[values.size() / 2];
    };
    const auto reachOf = [&](const Branch& branch) {
        return figure[branch.path.front()].link + figure[branch.path.front()].reach;
    };
    const double joints = median([](const Branch& branch) { return static_cast<double>(branch.joints); });
    const double reach = median(reachOf);
    const bool fleshed = median([&](const Branch& branch) { return figure[branch.path.front()].skinBelow; }) > 0;
    const auto skinned = std::ranges::count_if(
        branches, [&](const Branch& branch) { return figure[branch.path.front()].skinBelow > 0; });
    std::erase_if(branches, [&](const Branch& branch) {
        const bool hasSkin = figure[branch.path.front()].skinBelow > 0;
        const bool stub = (branch.joints == 1 && joints > 2) ||
                          (!hasSkin && branch.joints <= 2 && (fleshed || joints > 3) && joints > 0);
        return branch.palm.empty() &&
               (stub || (!hasSkin && skinned >= 5) || (reach > 0 && reachOf(branch) > 2.2 * reach));
    });
}

/// Where a finger's extension starts. A metacarpal is long and starts at the wrist; a thumb's is part of the thumb.
std::size_t knuckleOf(const Figure& figure, std::span<const BoneIndex> path, std::span<const Vec3> points,
                      const Vec3& wrist)
{
    if (path.size() < 3)
        return 0;
    const double first = (points[1] - points[0]).norm();
    const double second = (points[2] - points[1]).norm();
    const bool fromWrist = (points[0] - wrist).norm() < first;
    if (first < negligible || (fromWrist && path.size() > 3 && first > 1.3 * second))
        return 1;
    if (path.size() == 3)
        return 0;
    // More bones than a finger has, and none that is plainly a metacarpal: the bends decide.
    std::vector<std::size_t> candidates(path.size() - 3);
    std::iota(candidates.begin(), candidates.end(), 1);
    return firstSharpJoint(points, candidates, figure.evidence.character.detection.auxiliaryFactor).value_or(0);
}

/// A last bone with no skin where the others have some, or with no length where a finger has its three bones already.
bool endsInTip(const Figure& figure, std::span<const BoneIndex> path, std::span<const Vec3> points, const Vec3& wrist,
               LimbKind kind)
{
    if (path.size() < 2)
        return false;
    if (isBareTip(figure, path.back()))
        return true;
    const Joint& last = figure[path.back()];
    if (kind != LimbKind::Arm || path.size() < 4 || (last.skin == 0 && last.end))
        return false;
    if (last.skin > 0 && !marksEnd(figure, path.back()) && !figure.evidence.names[path.back()].tip)
        return false;
    const double first = (points[1] - points[0]).norm();
    const bool metacarpal = (points[0] - wrist).norm() < 0.6 * first && first > 1.6 * (points[2] - points[1]).norm();
    return path.size() > 4 || !metacarpal;
}

Digit digitOf(const Figure& figure, Branch branch, const Vec3& wrist, LimbKind kind)
{
    std::vector<Vec3> points = pointsOf(figure, branch.path);
    if (endsInTip(figure, branch.path, points, wrist, kind)) {
        branch.path.pop_back();
        points.resize(branch.path.size() + 1);
    }
    const auto knuckle =
        static_cast<std::ptrdiff_t>(kind == LimbKind::Arm ? knuckleOf(figure, branch.path, points, wrist) : 0);
    Digit digit{.run = {std::move(branch.palm), {branch.path.begin() + knuckle, branch.path.end()}},
                .points = {points.begin() + knuckle, points.end()}};
    digit.run.auxiliary.insert(digit.run.auxiliary.end(), branch.path.begin(), branch.path.begin() + knuckle);
    return digit;
}

} // namespace

std::vector<Digit> findDigits(const Figure& figure, const LimbParts& limb, LimbKind kind)
{
    std::vector<Branch> branches = branchesFrom(figure, topsOfDigits(figure, limb, kind));
    keepDigits(figure, branches, kind);
    std::vector<Digit> digits;
    digits.reserve(branches.size());
    for (Branch& branch : branches)
        digits.push_back(digitOf(figure, std::move(branch), limb.ikPoints.back(), kind));
    return digits;
}

void dropUnmatched(std::vector<Digit>& digits, std::span<const Digit> onTwin)
{
    const auto bestMatch = [&](const Digit& digit) {
        double best = 0;
        for (const Digit& other : onTwin)
            best = std::max(
                best, likeness(lengthOf(digit.points), lengthOf(other.points)) *
                          likeness(static_cast<double>(digit.points.size()), static_cast<double>(other.points.size())));
        return best;
    };
    while (digits.size() > onTwin.size() && (!onTwin.empty() || digits.size() == 1)) {
        const auto worst = std::ranges::min_element(digits, {}, bestMatch);
        if (bestMatch(*worst) > 0.7)
            break;
        digits.erase(worst);
    }
}

std::optional<Digit> findJaw(const View& view, BoneIndex skull)
{
    const Figure& figure = view.figure;
    std::optional<Digit> jaw;
    double best = -HUGE_VAL;
    for (const BoneIndex child : figure[skull].children) {
        if (view.symmetry.paired[child] || figure[child].bare)
            continue;
        const Vec3 run = view.endOf(mainPath(figure, child).back()) - view.at(child);
        // A jaw hinges near the skull's joint and runs forward and down, below the rest of the face.
        const bool hinged = run.z() > 0.3 * run.norm() && std::abs(run.x()) < 0.3 * run.norm() &&
                            run.y() < 0.1 * run.z() && figure[child].link < 2 * run.norm() && figure[child].reach < 0.3;
        if (const double score = -(view.at(child) + run).y();
            hinged && score > std::max(best, -view.at(skull).y() - 0.03)) {
            best = score;
            jaw = Digit{.run = {.extension = {child}}, .points = {figure[child].at}, .name = "Jaw"};
        }
    }
    return jaw;
}

} // namespace rigwright::detect
