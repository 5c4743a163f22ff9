#include "core/motion/phases.hpp"

#include "core/motion/frames.hpp"
#include "core/motion/joint_places.hpp"
#include "core/motion/loops.hpp"

namespace rigwright {
namespace {

constexpr Eigen::Index phaseSteps = 60;

/// The feet, or all of a body that has none. A long tail or many fingers would otherwise outvote them.
std::vector<BoneIndex> steppingBones(const Project& project)
{
    const std::vector<BoneIndex> feet = anklesOf(project.mapping);
    return feet.empty() ? bodyBones(project) : feet;
}

/// Over the clip, the one coordinate of a stepping bone, as the pelvis sees it, that swings the most. In metres about
/// its mean.
Eigen::RowVectorXd widestSwing(const Project& project, const Clip& clip, std::span<const BoneIndex> bones,
                               std::span<const double> times)
{
    Eigen::MatrixXd places = jointPlaces(project, clip, bones, 0, times);
    Eigen::Index column = 0;
    for (const double heading : headingsIn(project, clip, times)) {
        auto points = places.col(column++).reshaped(3, std::ssize(bones));
        points = (rotationAbout(Vec3::UnitY(), -heading).toRotationMatrix() * points).eval();
    }
    places.colwise() -= places.rowwise().mean().eval();
    Eigen::Index widest = 0;
    places.rowwise().squaredNorm().maxCoeff(&widest);
    return places.row(widest);
}

/// The times at which that swing rises through its mean on its way from well under it to well over it. A closed clip is
/// gone round twice, so that none is missed at its seam.
std::vector<double> risingTimes(const Project& project, const Clip& clip, std::span<const BoneIndex> bones, bool closed)
{
    const std::vector<double> times = evenTimes(clip.duration, 30);
    const Eigen::RowVectorXd swing = widestSwing(project, clip, bones, times);
    const Eigen::Index steps = swing.size() - 1;
    const double well = std::max(0.7 * std::sqrt(swing.squaredNorm() / static_cast<double>(swing.size())),
                                 0.015 * sizeOf(restInCharacter(project)));
    const auto at = [&](Eigen::Index step) { return swing[closed ? step % steps : step]; };
    std::vector<double> rises;
    double crossing = 0;
    bool low = false;
    for (Eigen::Index step = 0; step < (closed ? 2 : 1) * steps; ++step) {
        low = low || at(step) < -well;
        if (at(step) < 0 && at(step + 1) >= 0)
            crossing = (static_cast<double>(step) + at(step) / (at(step) - at(step + 1))) * times[1];
        if (at(step + 1) > well && std::exchange(low, false) && (!closed || step >= steps))
            rises.push_back(crossing);
    }
    return rises;
}

struct Swing {
    Strides strides;
    Eigen::MatrixXd places; ///< A column for each step of its first whole cycle, about their mean.
    bool shifts = false;
};

/// Many loops stop a frame short of their first pose. A wider gap would be a jump in the middle of the blend.
bool comesRound(const Project& project, const Clip& clip, std::span<const BoneIndex> bones)
{
    const Eigen::MatrixXd places = jointPlaces(project, clip, bones, 0, evenTimes(clip.duration, 30));
    const Eigen::RowVectorXd fromStart = (places.colwise() - places.col(0)).colwise().norm();
    return fromStart[fromStart.size() - 1] < 0.3 * fromStart.maxCoeff() &&
           (clip.duration < 2 || seamOf(project, clip) != Seam::Open);
}

Swing swingOver(const Project& project, const WeightedClip& each, std::span<const BoneIndex> bones)
{
    const Clip& clip = each.clip;
    const bool closed = each.loop && comesRound(project, clip, bones);
    const std::vector<double> rises = risingTimes(project, clip, bones, closed);
    Swing swing{.strides = {.marks = {0, clip.duration}}, .shifts = closed || rises.size() > 1};
    std::vector<double>& marks = swing.strides.marks;
    if (closed) {
        for (std::size_t i = 1; i < rises.size(); ++i)
            marks.insert(marks.end() - 1, rises[i] - rises[0]);
    } else if (swing.shifts) {
        marks = rises;
        marks.insert(marks.begin(), 2 * rises[0] - rises[1]);
        marks.push_back(2 * rises.back() - rises[rises.size() - 2]);
        swing.strides.start = 1;
        swing.strides.lasts = 0;
    }
    std::vector<double> times = evenTimes(1, phaseSteps);
    times.pop_back();
    for (double& time : times)
        time = swing.strides.secondsAt(time);
    const Eigen::MatrixXd cycle = jointPlaces(project, clip, bones, 0, times);
    swing.places = cycle.colwise() - cycle.rowwise().mean();
    return swing;
}

/// Starts a capture as early as its phase allows, and finds how long it then lasts.
void fitCapture(Strides& strides, double duration)
{
    if (strides.secondsAt(-1) >= 0)
        strides.start -= 1;
    const auto last = static_cast<double>(strides.count()) - strides.start;
    const double beyond = std::max(strides.marks.back() - duration, 0.0);
    strides.lasts = last - beyond / (strides.marks.back() - strides.marks[strides.count() - 1]);
}

Eigen::MatrixXd startedAt(const Eigen::MatrixXd& cycle, Eigen::Index step)
{
    Eigen::MatrixXd shifted(cycle.rows(), phaseSteps);
    for (Eigen::Index column = 0; column < phaseSteps; ++column)
        shifted.col(column) = cycle.col((column + step) % phaseSteps);
    return shifted;
}

} // namespace

double Strides::secondsAt(double cycles) const
{
    const double laps = std::floor((start + cycles) / static_cast<double>(count()));
    const double within = start + cycles - laps * static_cast<double>(count());
    const std::size_t cycle = std::min(static_cast<std::size_t>(within), count() - 1);
    return laps * (marks.back() - marks.front()) +
           std::lerp(marks[cycle], marks[cycle + 1], within - static_cast<double>(cycle));
}

std::vector<Strides> matchStrides(const Project& project, std::span<const WeightedClip> clips)
{
    const std::vector<BoneIndex> bones = steppingBones(project);
    // Each is matched with the sum of those that are settled, and not with the first, which may be an idle.
    Eigen::MatrixXd settled = Eigen::MatrixXd::Zero(3 * std::ssize(bones), phaseSteps);
    std::vector<Swing> swings;
    swings.reserve(clips.size());
    for (const WeightedClip& each : clips)
        if (const Swing& swing = swings.emplace_back(swingOver(project, each, bones)); !swing.shifts)
            settled += swing.places;

    std::vector<Strides> matched;
    for (std::size_t i = 0; i < clips.size(); ++i) {
        Strides& strides = matched.emplace_back(swings[i].strides);
        if (!swings[i].shifts)
            continue;
        const auto agreement = [&](Eigen::Index step) {
            return settled.cwiseProduct(startedAt(swings[i].places, step)).sum();
        };
        const double noise = 1e-6 * swings[i].places.squaredNorm() + 1e-12;
        Eigen::Index best = 0;
        for (Eigen::Index step = 1; step < phaseSteps; ++step)
            if (agreement(step) > agreement(best) + noise)
                best = step;
        settled += startedAt(swings[i].places, best);
        strides.start += static_cast<double>(best) / phaseSteps;
        if (strides.lasts)
            fitCapture(strides, clips[i].clip.duration);
    }
    return matched;
}

} // namespace rigwright
