#include "core/motion/joint_places.hpp"

#include "core/character/hierarchy.hpp"
#include "core/motion/frames.hpp"

namespace rigwright {

std::vector<BoneIndex> bodyBones(const Character& character)
{
    const Hierarchy hierarchy(character.skeleton);
    const auto body = hierarchy.subtree(travellingBone(character));
    return {body.begin(), body.end()};
}

Eigen::MatrixXd jointPlaces(const Character& character, const Clip& clip, std::span<const BoneIndex> bones, double from,
                            std::span<const double> times)
{
    const BoneIndex pelvis = travellingBone(character);
    Eigen::MatrixXd places(3 * std::ssize(bones), std::ssize(times));
    for (Eigen::Index column = 0; column < places.cols(); ++column) {
        const Pose pose = sampleClip(character.skeleton, clip, from + times[static_cast<std::size_t>(column)]);
        const ModelPose model = toModel(character.skeleton, pose, characterFromSource(character.space));
        const Vec3 footing = rejectFrom(model[pelvis].translation(), Vec3::UnitY());
        for (Eigen::Index joint = 0; joint < std::ssize(bones); ++joint)
            places.col(column).segment<3>(3 * joint) =
                model[bones[static_cast<std::size_t>(joint)]].translation() - footing;
    }
    return places;
}

} // namespace rigwright
