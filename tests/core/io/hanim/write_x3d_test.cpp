#include "core/body/default_physics.hpp"
#include "core/body/physics_edits.hpp"
#include "core/character/skinning.hpp"
#include "core/formats/common/files.hpp"
#include "core/formats/hanim/read/read_hanim.hpp"
#include "core/formats/hanim/write/figure.hpp"
#include "core/ik/roll_edits.hpp"
#include "core/io/open_character.hpp"
#include "core/io/save_character.hpp"
#include "core/mapping/detect/auto_map.hpp"
#include "core/motion/behaviours.hpp"
#include "core/pose/poser.hpp"
#include "core/rig/renumber.hpp"
#include "resources/samples/samples.hpp"
#include "tests/core/io/hanim/hanim_files.hpp"
#include "tests/support/bodies.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/mapped_figure.hpp"
#include "tests/support/random.hpp"
#include "tests/support/rig_files.hpp"
#include "tests/support/scratch_folder.hpp"
#include "tests/support/textures.hpp"

#include <atomic>
#include <sstream>

using namespace rigwright;
using namespace rigwright::hanim;
using namespace rigwright::test;
using Catch::Contains;

namespace {

Character mapped(Character character)
{
    autoMap(character);
    return character;
}

const Character& human()
{
    static const Character character = mapped(sampleHuman());
    return character;
}

Character capture(std::size_t frames = 90)
{
    const ScratchFolder folder;
    return valueOf(openCharacter(folder.write("take.bvh", captureHeader(frames) + captureRows(frames)))).character;
}

/// A clip that turns, moves and perhaps scales every bone.
Character withRandomClip(Character character, unsigned seed, bool scaling = false)
{
    std::mt19937 random(seed);
    KeyedMotion motion;
    Clip clip{.name = "Flail", .duration = 1};
    for (const BoneIndex bone : character.skeleton.indices()) {
        const Transform& rest = character.skeleton[bone].parentFromBone;
        KeyedTrack& track = motion.tracks.emplace_back();
        track.rotation = {.times = {0, 1},
                          .values = {rest.rotation.cast<float>(), randomRotation(random).cast<float>()}};
        track.translation = {.times = {0}, .values = {(rest.translation + 0.01 * randomVector(random)).cast<float>()}};
        if (scaling)
            track.scale = {.times = {0}, .values = {Vec3::Constant(randomBetween(random, 0.9, 1.1)).cast<float>()}};
        clip.trackBones.emplace_back(bone);
    }
    clip.motion = std::make_shared<const Motion>(std::move(motion));
    character.clips = {};
    character.clips.add(clip);
    return character;
}

Posed poseOf(const Character& character, double seconds)
{
    return Poser(character).pose({.clip = ClipTime{{}, seconds}, .testPose = false});
}

/// A character's export, and what reading it gives.
struct Exported {
    explicit Exported(Character written) : source(std::move(written))
    {
        const ScratchFolder folder;
        losses = messagesOf(valueOf(saveCharacter(source, folder / "out.x3d")));
        text = valueOf(readFile(folder / "out.x3d"));
        auto opened = valueOf(readHanim(text, "out.x3d"));
        std::erase_if(opened.warnings, [](const Diagnostic& each) {
            return each.cause.starts_with("its masses") || each.cause.starts_with("its joint limits, masses");
        });
        CHECK(messagesOf(opened.warnings).empty());
        read = std::move(opened.character);
    }

    [[nodiscard]] Vec3 centre(std::string_view joint) const
    {
        return restInCharacter(read)[boneNamed(read, joint)].translation();
    }
    [[nodiscard]] std::string parentOf(std::string_view joint) const
    {
        return read.skeleton[read.skeleton[boneNamed(read, joint)].parent.value()].name;
    }
    [[nodiscard]] std::size_t count(std::string_view piece) const
    {
        std::size_t found = 0;
        for (std::size_t at = text.find(piece); at != std::string::npos; at = text.find(piece, at + 1))
            ++found;
        return found;
    }

    /// The furthest that any written joint is from its bone, in metres. Joints come in the figure's order.
    [[nodiscard]] double jointError(double seconds) const
    {
        const ModelPose expected = poseOf(source, seconds).bones;
        const ModelPose found = poseOf(read, seconds).bones;
        std::vector<Vec3> places;
        for (const BoneIndex bone : read.skeleton.indices())
            if (!read.skeleton[bone].name.ends_with("_scale"))
                places.emplace_back(found[bone].translation());
        const Figure figure = makeFigure(source);
        REQUIRE(places.size() == figure.joints.size());
        double worst = 0;
        for (const JointIndex joint : figure.joints.indices())
            if (const auto bone = figure.joints[joint].bone)
                worst = std::max(worst, (places[toSize(joint)] - expected[*bone].translation()).norm());
        return worst;
    }

    /// The same for each corner of each triangle, with blend shapes.
    [[nodiscard]] std::vector<double> skinErrors(double seconds) const
    {
        const auto corners = [&](const Character& character) {
            const Posed posed = poseOf(character, seconds);
            std::vector<Vec3> all;
            for (std::size_t index = 0; Mesh mesh : character.meshes) {
                Geometry shaped = *mesh.geometry;
                shaped.positions = applyBlendShapes(shaped, posed.blendShapeWeights[index++]).positions;
                mesh.geometry = std::make_shared<const Geometry>(shaped);
                const auto points = skinnedPositions(mesh, posed.bones, characterFromSource(character.space));
                for (const auto& triangle : shaped.triangles)
                    for (const std::uint32_t corner : triangle)
                        all.push_back(points[corner]);
            }
            return all;
        };
        const std::vector<Vec3> expected = corners(source);
        const std::vector<Vec3> found = corners(read);
        REQUIRE(found.size() == expected.size());
        std::vector<double> errors(found.size());
        std::ranges::transform(found, expected, errors.begin(),
                               [](const Vec3& a, const Vec3& b) { return (a - b).norm(); });
        std::ranges::sort(errors);
        return errors;
    }

    Character source;
    Character read;
    std::string text;
    std::string losses;
};

std::string jointOf(const Character& character, std::string_view bone)
{
    const auto joint = jointNamesOf(character)[boneNamed(character, bone)];
    return joint ? factsOf(*joint).name : "own";
}

} // namespace

TEST_CASE("The standard's levels have 1, 18, 71, 94 and 146 joints", "[hanim]")
{
    const auto [level, joints] = GENERATE(table<int, std::size_t>({{0, 1}, {1, 18}, {2, 71}, {3, 94}, {4, 146}}));
    Character character = capture();
    character.hanim.edit().level = static_cast<ArticulationLevel>(level);
    const Exported exported(character);

    CHECK(exported.read.skeleton.size() == joints);
    CHECK(exported.read.hanim->names.size() == joints);
    CHECK(exported.count("loa='" + std::to_string(level)) == 1);
    CHECK(exported.jointError(1) < 1e-4);
    CHECK_THAT(exported.losses, Contains("'LeftPelvis'") && Contains("folded"));
    if (level == 1) {
        CHECK(exported.parentOf("l_hip") == "sacroiliac");
        CHECK(exported.parentOf("l_shoulder") == "vl5");
        CHECK(exported.count("name='l_hand_tip'") == 1);
    }
}

TEST_CASE("A capture in a T-pose is written with standard names, at rest with its arms down", "[hanim]")
{
    const Exported exported(capture());

    CHECK(exported.losses.empty());
    CHECK(exported.read.skeleton.size() == 31);
    CHECK(exported.count("loa='2'") == 1);
    CHECK(jointOf(exported.source, "LeftShoulder") == "l_sternoclavicular");
    CHECK(jointOf(exported.source, "RightFoot") == "r_talocrural");
    CHECK(jointOf(exported.source, "Head") == "skullbase");
    CHECK(exported.parentOf("l_hip") == "LeftPelvis");
    CHECK(exported.count("name='skull_vertex_tip'") == 1);
    CHECK(exported.count("<Box") > 10);

    const Vec3 shoulder = exported.centre("l_shoulder");
    CHECK(shoulder.x() == Approx(0.18));
    CHECK((exported.centre("l_radiocarpal") - shoulder).isApprox(Vec3(0, -0.54, 0), 1e-4));
    CHECK(exported.centre("r_talocrural").x() == Approx(-0.09));
    CHECK(exported.centre("r_metatarsophalangeal_2").y() == Approx(0).margin(0.02));
    CHECK(exported.centre("l_carpometacarpal_1").z() > exported.centre("l_radiocarpal").z());
}

TEST_CASE("Either kind of motion puts every joint where the poser does", "[hanim]")
{
    Character character = GENERATE(capture(), withRandomClip(mappedFigure(3), 1), human());
    const bool rolled = GENERATE(false, true);
    character.hanim.edit().motion = GENERATE(HanimMotionKind::Interpolators, HanimMotionKind::MotionNode);
    CAPTURE(character.name, rolled, character.hanim->motion);
    if (rolled)
        REQUIRE(setRollOnArmsAndLegs(character, {1, 0.5}));
    const Exported exported(character);

    const double duration = character.clips[ClipIndex{}].duration;
    CHECK(exported.read.clips.size() == 1);
    CHECK(exported.read.clips[ClipIndex{}].duration == Approx(duration));
    CHECK(exported.jointError(0) < 2e-4);
    CHECK(exported.jointError(duration) < 2e-4);
    CHECK(exported.jointError(duration * 0.37) < 5e-3);
}

TEST_CASE("Any body keeps its joints and its motion", "[hanim]")
{
    for (const Body& body : allBodies()) {
        CAPTURE(body.name);
        Character character = mapped(body.character);
        character.meshes.clear();
        const Exported exported(withRandomClip(character, 2));
        CHECK(exported.read.skeleton.size() >= character.skeleton.size());
        CHECK(exported.jointError(1) < 2e-4);
    }
}

TEST_CASE("A creature has its own names and claims no level", "[hanim]")
{
    Character dog = mapped(sampleAnimal());
    dog.hanim.edit().level = ArticulationLevel::Two;
    const Exported exported(dog);

    CHECK(exported.count("loa=") == 0);
    CHECK(std::ranges::is_permutation(exported.read.skeleton, dog.skeleton, {}, &Bone::name, &Bone::name));
    CHECK_THAT(exported.losses, Contains("not a humanoid"));
    CHECK(exported.skinErrors(0).back() < 1e-4);
}

TEST_CASE("A skin follows its joints, their scale and its blend shapes", "[hanim]")
{
    SECTION("exactly, where the rest pose is kept")
    {
        const Exported exported(withRandomClip(mapped(sampleAnimal()), 4, true));
        CHECK(exported.skinErrors(1).back() < 2e-4);
    }
    SECTION("exactly but round the joints that were turned to hang the arms")
    {
        Character character = human();
        Clip& clip = character.clips[ClipIndex{}];
        KeyedMotion motion = std::get<KeyedMotion>(*clip.motion);
        const auto face = std::ranges::find_if(character.meshes,
                                               [](const Mesh& mesh) { return !mesh.geometry->blendShapes.empty(); });
        motion.blendShapes = {{face->name, "Smile", {.times = {0, 0.5}, .values = {3, 0}}}};
        clip.motion = std::make_shared<const Motion>(motion);
        character.hanim.edit().motion = GENERATE(HanimMotionKind::Interpolators, HanimMotionKind::MotionNode);
        const Exported exported(character);

        const std::vector<double> errors = exported.skinErrors(0);
        CHECK(errors[errors.size() * 8 / 10] < 1e-4);
        CHECK(errors.back() < 0.02);
        CHECK(exported.count("name='Smile_action'") == 1);
        const auto index = static_cast<std::size_t>(face - character.meshes.begin());
        CHECK(poseOf(exported.read, 0.25).blendShapeWeights[index].at(0) == Approx(1.5).margin(1e-3));
    }
}

TEST_CASE("Segments have the ragdoll's masses, and knees its limits", "[hanim]")
{
    const Exported exported(human());
    const auto numbersAfter = [&](std::string_view field, std::size_t from) {
        const std::size_t at = exported.text.find(field, from);
        std::istringstream stream(at == std::string::npos ? "" : exported.text.substr(at + field.size(), 60));
        return std::pair(std::vector<double>(std::istream_iterator<double>(stream), {}), at);
    };
    double kilograms = 0;
    for (auto mass = numbersAfter(" mass='", 0); !mass.first.empty(); mass = numbersAfter(" mass='", mass.second + 1))
        kilograms += mass.first.front();
    CHECK(kilograms == Approx(totalMass(human(), physicsOf(human()))));

    const std::size_t knee = exported.text.find("name='l_knee'");
    const std::vector<double> lower = numbersAfter("llimit='", knee).first;
    const std::vector<double> upper = numbersAfter("ulimit='", knee).first;
    CHECK(upper.at(0) - lower.at(0) > toRadians(120));
    CHECK(upper.at(1) - lower.at(1) < toRadians(15));
}

TEST_CASE("Key reduction stays inside its error", "[hanim]")
{
    Character character = capture(1200);
    const std::size_t whole = Exported(character).text.size();
    character.hanim.edit().keyErrorMillimetres = 20;
    const Exported exported(character);

    CHECK(exported.text.size() < whole / 2);
    double worst = 0;
    for (int step = 0; step < 55; ++step)
        worst = std::max(worst, exported.jointError(0.37 * step));
    CHECK(worst < 0.02);
    CHECK(worst > 0.001);
}

TEST_CASE("A clip too long for one block is written whole", "[hanim]")
{
    Character character = capture(8300);
    character.hanim.edit().level = ArticulationLevel::One;
    character.hanim.edit().motion = GENERATE(HanimMotionKind::Interpolators, HanimMotionKind::MotionNode);
    CHECK(Exported(character).jointError(8250 * 0.0166667) < 2e-4);
}

TEST_CASE("Every frame of a capture is written, whatever their number", "[hanim]")
{
    const std::size_t frames = GENERATE(2, 5, 7, 259);
    const Exported exported(capture(frames));
    for (std::size_t frame = 0; frame < frames; ++frame) {
        CAPTURE(frames, frame);
        REQUIRE(exported.jointError(static_cast<double>(frame) * 0.0166667) < 2e-4);
    }
}

TEST_CASE("Each behaviour is a group that its viewpoint plays", "[hanim]")
{
    Character character = human();
    character.clips.add(withRandomClip(character, 5).clips[ClipIndex{}]);
    CHECK(Exported(character).read.clips.size() == 2);

    REQUIRE(addBehaviour(character, ClipIndex{0}));
    REQUIRE(addBehaviour(character, ClipIndex{0}));
    REQUIRE(setBehaviour(character, 0, {.name = "amble <'slow'>", .clip = "Walk", .enabled = false}));
    REQUIRE(setBehaviour(character, 1, {.name = "2nd step", .clip = "Walk", .loop = false}));
    const Exported exported(character);

    REQUIRE(exported.read.clips.size() == 2);
    CHECK(exported.read.clips[ClipIndex{0}].name == "2nd step");
    CHECK(exported.read.clips[ClipIndex{1}].name == "amble <'slow'>");
    CHECK(exported.count("<Group") == 2);
    CHECK(exported.count("fromField='isBound'") == 2);
    CHECK(exported.count("loop='false' enabled='true'") == 1);
    CHECK(exported.count("loop='true' enabled='false'") == 1);
    CHECK_THAT(exported.losses, Contains("no behaviour plays") && Contains("'Flail'"));
}

TEST_CASE("X3D 3.3 has the older names, and refuses what it lacks", "[hanim]")
{
    Character character = human();
    character.hanim.edit().version = X3dVersion::ThreeThree;
    const Exported exported(character);

    CHECK(exported.parentOf("l_index1") == "l_wrist");
    CHECK(exported.count("loa=") + exported.count("HAnimDisplacer") + exported.count("name='Left") == 0);
    CHECK(exported.jointError(0) < 2e-4);
    CHECK_THAT(exported.losses, Contains("blend shapes"));

    character.hanim.edit().motion = HanimMotionKind::MotionNode;
    const ScratchFolder folder;
    CHECK_THAT(errorOf(saveCharacter(character, folder / "out.x3d")), Contains("3.3 has no HAnimMotion"));
}

TEST_CASE("A corrected name is taken from its bone, saved, and follows a reload", "[hanim]")
{
    Character character = mappedFigure();
    setJointName(character, boneNamed(character, "Chest"), findStandardJoint("vl5"));
    setJointName(character, boneNamed(character, "Thumb_L"), std::nullopt);
    character.hanim.edit().level = ArticulationLevel::Three;
    CHECK(jointOf(character, "Chest") == "vl5");
    CHECK(jointOf(character, "Spine") == "own");
    CHECK(jointOf(character, "Thumb_L") == "own");

    const ScratchFolder folder;
    REQUIRE(saveCharacter(character, folder / "hero.rigw"));
    CHECK(valueOf(readCharacter(folder / "hero.rigw")).character.hanim == character.hanim);
    const std::string project = valueOf(readFile(folder / "hero.rigw"));
    CHECK_THAT(errorOf(readCharacter(folder.write("bad.rigw", replacedOnce(project, "vl5", "vl9")))),
               Contains("'vl9'"));

    Skeleton longer;
    longer.add(makeBone("Prop", std::nullopt, {}));
    for (Bone bone : character.skeleton) {
        bone.parent = bone.parent ? findBone(longer, character.skeleton[*bone.parent].name) : std::nullopt;
        longer.add(bone);
    }
    replaceSkeleton(character, longer, matchByName(character.skeleton, longer));
    CHECK(jointOf(character, "Chest") == "vl5");

    setJointName(character, boneNamed(character, "Spine"), findStandardJoint("vl5"));
    setJointName(character, boneNamed(character, "Thumb_L"), findStandardJoint("l_thumb1"));
    CHECK(character.hanim->names.empty());
}

TEST_CASE("Names and textures come back as they went", "[hanim]")
{
    Character character = human();
    const std::string odd = "Bip01 <&'\"> 骨 \xF0\x9F\xA6\xB4";
    const BoneIndex twist = character.mapping.rollBones.at(0).bone;
    character.skeleton[twist].name = odd;
    character.skeleton[character.mapping.rollBones.at(1).bone].name = "l_knee";
    const std::string image = pngImage();
    character.materials[MaterialIndex{}].maps[MapKind::Colour] = mapOfImage("a.png", image);
    const Exported exported(character);

    CHECK(findBone(exported.read.skeleton, odd));
    CHECK(exported.parentOf("l_talocrural") == "l_knee");
    CHECK(exported.count("name='l_knee'") == 1);
    const auto textured =
        std::ranges::find_if(exported.read.materials, [](const Material& each) { return !each.maps.empty(); });
    REQUIRE(textured != exported.read.materials.end());
    CHECK(imageOf(*textured) == image);
    CHECK(textured->colour.red == Approx(character.materials[MaterialIndex{}].colour.red).margin(1e-4));
}

TEST_CASE("A cancelled export leaves the old file, and nothing beside it", "[hanim]")
{
    const ScratchFolder folder;
    const auto file = folder.write("out.x3d", "old");
    std::atomic<bool> stopped = false;
    const Progress progress([&](double) { stopped = true; }, [&] { return stopped.load(); });

    CHECK(saveCharacter(capture(), file, progress).error().severity == Severity::Cancelled);
    CHECK(valueOf(readFile(file)) == "old");
    CHECK(std::distance(std::filesystem::directory_iterator(folder.path()), {}) == 1);
}

TEST_CASE("A figure that is scaled gains no joints from a second trip through H-Anim", "[hanim]")
{
    const Exported first(withRandomClip(human(), 1, true));
    const Exported second(mapped(first.read));
    CHECK(second.read.skeleton.size() == first.read.skeleton.size());
}

TEST_CASE("HAnimMotion says when it resamples", "[hanim]")
{
    Character figure = withRandomClip(human(), 1);
    figure.hanim.edit().motion = HanimMotionKind::MotionNode;
    CHECK_THAT(Exported(figure).losses, !Contains("resampled"));

    KeyedMotion uneven = std::get<KeyedMotion>(*figure.clips[ClipIndex()].motion);
    uneven.tracks[0].rotation.times.edit()[1] = 0.123;
    figure.clips[ClipIndex()].motion = std::make_shared<const Motion>(std::move(uneven));
    CHECK_THAT(Exported(figure).losses, Contains("resampled"));
}

TEST_CASE("A figure's floor is where H-Anim says, though its skeleton ends at the ankles", "[hanim]")
{
    Character figure = Exported(capture()).read;
    for (Bone& bone : figure.skeleton)
        if (!bone.parent)
            for (Transform* pose : {&bone.source.saved, &bone.source.orient, &bone.source.bind})
                pose->translation.y() += 0.07;
    CHECK(mapped(figure).space.groundHeight == 0);
}
