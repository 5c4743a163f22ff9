#include "core/batch/skeleton_drawing.hpp"

#include "core/character/character.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace rigwright {
namespace {

constexpr double cellPixels = 200;
constexpr double marginPixels = 18;

struct DrawnView {
    std::string_view title;
    Vec3 right;
    Vec3 up;
};

struct DrawnBone {
    Vec3 from;
    Vec3 to;
    std::string classes;
    std::string label;
};

/// A line has the look of the bone that it starts from, unless it leads out of the mapping.
std::vector<DrawnBone> drawnBones(const Character& character)
{
    const ModelPose rest = restInCharacter(character);
    const PerBone<BoneUse> uses = boneUses(character.skeleton, character.mapping);
    std::vector<DrawnBone> drawn;
    const auto add = [&](BoneIndex owner, const Vec3& from, const Vec3& to) {
        DrawnBone& line = drawn.emplace_back(DrawnBone{from, to, "unmapped", character.skeleton[owner].name});
        if (const MappingNode* node = uses[owner].node ? findNode(character.mapping, *uses[owner].node) : nullptr) {
            line.classes = nameOf(uses[owner].side);
            if (node->assessment && node->assessment->confidence < Assessment::doubtfulBelow)
                line.classes += " doubtful";
            line.label += fmt::format(" ({})", node->name);
        }
    };
    for (const BoneIndex bone : includedBones(character)) {
        const Bone& own = character.skeleton[bone];
        if (own.parent && bone != character.options.startBone)
            add(uses[bone].node ? *own.parent : bone, rest[*own.parent].translation(), rest[bone].translation());
        if (own.endInBone)
            add(bone, rest[bone].translation(), rest[bone] * *own.endInBone);
    }
    // What is mapped goes on top.
    std::ranges::stable_partition(drawn, [](const DrawnBone& line) { return line.classes == "unmapped"; });
    return drawn;
}

} // namespace

std::string asMarkupText(std::string_view text)
{
    std::string safe;
    for (const char letter : text) {
        if (std::string_view("<>&\"'").find(letter) != std::string_view::npos)
            safe += fmt::format("&#{};", static_cast<int>(letter));
        else
            safe += static_cast<unsigned char>(letter) < ' ' ? ' ' : letter;
    }
    return safe;
}

std::string skeletonDrawing(const Character& character)
{
    const std::vector<DrawnBone> bones = drawnBones(character);
    // Far-flung controls would shrink the body to a dot, so the frame fits what is mapped, if anything is.
    const bool anyMapped = !bones.empty() && bones.back().classes != "unmapped";
    Bounds box;
    for (const DrawnBone& bone : bones)
        if (!anyMapped || bone.classes != "unmapped")
            box.extend(bone.from).extend(bone.to);
    const double extent = box.isEmpty() ? 0 : box.sizes().maxCoeff();
    const double pixelsPerMetre = extent > 0 ? (cellPixels - 2 * marginPixels) / extent : 0;

    const std::array views{DrawnView{"front", Vec3::UnitX(), Vec3::UnitY()},
                           DrawnView{"side", Vec3::UnitZ(), Vec3::UnitY()},
                           DrawnView{"top", Vec3::UnitX(), -Vec3::UnitZ()}};
    std::string svg = fmt::format(R"(<svg viewBox="0 0 {} {}" role="img" aria-label="The mapped skeleton">)",
                                  cellPixels * views.size(), cellPixels);
    double left = 0;
    for (const DrawnView& view : views) {
        const auto pixel = [&](const Vec3& point) {
            const Vec3 offset = (point - box.center()) * pixelsPerMetre;
            return fmt::format("{:.1f} {:.1f}", cellPixels / 2 + offset.dot(view.right),
                               cellPixels / 2 - offset.dot(view.up));
        };
        svg += fmt::format(R"(<svg x="{0}" width="{1}" height="{1}"><text x="4" y="12">{2}</text>)", left, cellPixels,
                           view.title);
        for (const DrawnBone& bone : bones)
            svg += fmt::format(R"(<path class="{}" d="M{}L{}"><title>{}</title></path>)", bone.classes,
                               pixel(bone.from), pixel(bone.to), asMarkupText(bone.label));
        svg += "</svg>";
        left += cellPixels;
    }
    return svg + "</svg>";
}

} // namespace rigwright
