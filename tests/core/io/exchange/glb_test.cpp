#include "core/character/skinning.hpp"
#include "core/formats/common/files.hpp"
#include "core/formats/import/import_rig.hpp"
#include "core/io/save_character.hpp"
#include "core/mapping/ik_plane.hpp"
#include "core/pose/poser.hpp"
#include "resources/samples/samples.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/random.hpp"
#include "tests/support/rig_files.hpp"
#include "tests/support/scratch_folder.hpp"
#include "tests/support/textures.hpp"

using namespace rigwright;

namespace {

/// The export as it reads back, with what it could not hold.
Opened roundTrip(const Character& character)
{
    const test::ScratchFolder folder;
    const auto losses = saveCharacter(character, folder / "out.glb");
    REQUIRE(losses);
    auto opened = importRig(folder / "out.glb");
    INFO((opened ? "" : describe(opened.error())));
    REQUIRE(opened);
    return {opened->character, *losses};
}

ModelPose poseAt(const Character& character, std::optional<double> seconds)
{
    PoseRequest request;
    if (seconds)
        request.clip = ClipTime{{}, *seconds};
    return Poser(character).pose(request).bones;
}

void checkSameBones(const Character& written, const Character& read, std::optional<double> seconds, bool axesToo = true)
{
    const ModelPose expected = poseAt(written, seconds);
    const ModelPose found = poseAt(read, seconds);
    for (const BoneIndex bone : includedBones(written)) {
        CAPTURE(written.skeleton[bone].name, seconds.value_or(-1));
        const Affine& matrix = found[findBone(read.skeleton, written.skeleton[bone].name).value()];
        REQUIRE((matrix.translation() - expected[bone].translation()).norm() < 1e-4);
        REQUIRE((!axesToo || matrix.linear().isApprox(expected[bone].linear(), 1e-4)));
    }
}

Bounds skinBounds(const Character& character, double seconds)
{
    Bounds bounds;
    for (const Mesh& mesh : character.meshes)
        for (const Vec3& point :
             skinnedPositions(mesh, poseAt(character, seconds), characterFromSource(character.space)))
            bounds.extend(point);
    return bounds;
}

/// Random bones in a Z-up source in decimetres, whose rest pose is not the saved one, with a clip of every kind of key.
Character randomCharacter(unsigned seed)
{
    std::mt19937 random(seed);
    Character character{{.skeleton = test::randomSkeleton(random, 12)}};
    character.boneSettings.resize(12);
    character.space = {.up = Vec3::UnitZ(), .front = Vec3::UnitX(), .metresPerUnit = 0.1, .groundHeight = -2};
    KeyedMotion motion;
    Clip clip{.name = "Move", .duration = 1};
    for (const BoneIndex bone : character.skeleton.indices()) {
        character.skeleton[bone].parentFromBone.rotation = test::randomRotation(random);
        if (toSize(bone) % 4 == 3)
            continue;
        KeyedTrack& track = motion.tracks.emplace_back();
        track.translation.interpolation = static_cast<Interpolation>(toSize(bone) % 3);
        track.translation.times = track.rotation.times = {0, 0.5, 1};
        for (int value = 0; value < (track.translation.interpolation == Interpolation::Cubic ? 9 : 3); ++value)
            track.translation.values.emplace_back(test::randomVector(random).cast<float>());
        for (int key = 0; key < 3; ++key)
            track.rotation.values.push_back(test::randomRotation(random).cast<float>());
        clip.trackBones.emplace_back(bone);
    }
    clip.motion = std::make_shared<const Motion>(motion);
    character.clips.add(clip);
    return character;
}

} // namespace

TEST_CASE("A glb keeps bones and keys in character space", "[gltf][property]")
{
    const Character character = randomCharacter(GENERATE(range(0U, 8U)));
    const Opened back = roundTrip(character);
    CHECK(back.warnings.empty());
    for (const auto seconds : {std::optional<double>(), {0.0}, {0.37}, {0.81}, {1.0}})
        checkSameBones(character, back.character, seconds);
    for (const Bone& bone : character.skeleton) {
        const Transform& local = back.character.skeleton[*findBone(back.character.skeleton, bone.name)].parentFromBone;
        CHECK(toAffine(local).isApprox(toAffine(bone.parentFromBone), 1e-5));
    }
}

TEST_CASE("A glb bakes scale inheritance and the bones above the start bone", "[gltf]")
{
    Character character = randomCharacter(GENERATE(range(0U, 4U)));
    const bool even = GENERATE(true, false);
    for (Bone& bone : character.skeleton) {
        bone.inheritance = ScaleInheritance::None;
        bone.parentFromBone.scale = bone.source.saved.scale = even ? Vec3(1.5, 1.5, 1.5) : Vec3(1, 1.3, 0.8);
    }
    if (GENERATE(true, false))
        character.options.startBone = BoneIndex{1};
    const Opened back = roundTrip(character);
    for (const auto seconds : {std::optional<double>(), {0.0}, {0.5}, {1.0}})
        checkSameBones(character, back.character, seconds, even);
    CHECK(findBone(back.character.skeleton, "bone0").has_value() == !character.options.startBone);
    CHECK(back.warnings.empty() == (even || includedBones(character).size() == 1));
}

TEST_CASE("A glb holds motion capture and ends where the clip does", "[gltf]")
{
    Character character = randomCharacter(1);
    const FrameMotion frames{.secondsPerFrame = 0.5,
                             .columns = 2,
                             .tracks = {{{Channel::Type::RotationDegrees, 1, 0}, {Channel::Type::Position, 0, 1}}},
                             .values = GENERATE(std::vector<float>{0, 1, 170, 2, 340, 3}, std::vector<float>(6, 5))};
    character.clips[ClipIndex{}] = {"Capture", 1, std::make_shared<const Motion>(frames), {BoneIndex{}}};
    const Character back = roundTrip(character).character;
    CHECK(back.clips[ClipIndex{}].name == "Capture");
    CHECK(back.clips[ClipIndex{}].duration == Approx(1));
    for (const double seconds : {0.0, 0.7, 1.0})
        checkSameBones(character, back, seconds);
}

TEST_CASE("A glb keeps skin and materials and blend shapes with their curves", "[gltf]")
{
    Character human = sampleHuman();
    human.space = {.up = Vec3::UnitZ(), .front = Vec3::UnitX(), .metresPerUnit = 2};
    auto motion = std::get<KeyedMotion>(*human.clips[ClipIndex{}].motion);
    motion.blendShapes.push_back({"Face", "Smile", {.times = {0, 1}, .values = {0, 1}}});
    human.clips[ClipIndex{}].motion = std::make_shared<const Motion>(motion);

    const Character back = roundTrip(human).character;

    CHECK(skinBounds(back, 0.4).isApprox(skinBounds(human, 0.4), 1e-5));
    REQUIRE(back.meshes.size() == human.meshes.size());
    const auto weights = Poser(back).pose({.clip = ClipTime{{}, 0.25}}).blendShapeWeights;
    for (std::size_t i = 0; i < back.meshes.size(); ++i) {
        const Mesh& before = human.meshes[i];
        const Mesh& after = back.meshes[i];
        CHECK(after.name == before.name);
        CHECK(after.geometry->triangles.size() == before.geometry->triangles.size());
        CHECK(back.materials[*after.material].colour == human.materials[*before.material].colour);
        REQUIRE(weights[i] == (before.name == "Face" ? std::vector{0.25f} : std::vector<float>()));
        if (before.name == "Face")
            CHECK(after.geometry->blendShapes.front().name == "Smile");
    }
}

TEST_CASE("A glb puts rigid meshes on the one skin", "[gltf]")
{
    Character human = sampleHuman();
    Mesh prop = human.meshes.front();
    Geometry rigid = *prop.geometry;
    rigid.influencesPerVertex = 1;
    rigid.influences.assign(rigid.positions.size(), {0, 1});
    prop = {"Prop",
            std::make_shared<const Geometry>(rigid),
            {{findBone(human.skeleton, "LeftHand"), toAffine({Vec3(3, 2, 1), Quat(0.6, 0.8, 0, 0), Vec3(1, 2, 3)})}}};
    human.meshes.insert(human.meshes.begin(), prop);

    const test::ScratchFolder folder;
    REQUIRE(saveCharacter(human, folder / "out.glb"));
    const std::string bytes = readFile(folder / "out.glb").value();
    CHECK(bytes.find("inverseBindMatrices") == bytes.rfind("inverseBindMatrices"));
    CHECK(skinBounds(importRig(folder / "out.glb").value().character, 0.4).isApprox(skinBounds(human, 0.4), 1e-5));
}

TEST_CASE("A glb embeds PNG textures and names those it cannot hold", "[gltf]")
{
    Character animal = sampleAnimal();
    animal.materials[MaterialIndex{0}].maps[MapKind::Colour] = mapOfImage("coat.png", test::pngImage());
    animal.materials[MaterialIndex{1}].maps[MapKind::Colour] = mapOfImage("nose.exr", "not for glTF");

    const auto [back, losses] = roundTrip(animal);

    CHECK(imageOf(back.materials[*back.meshes[0].material]) == test::pngImage());
    CHECK_THAT(messagesOf(losses),
               Catch::Contains("the colour map of '" + animal.materials[MaterialIndex{1}].name + "'"));
}

TEST_CASE("A glb holds the roll extraction that is seen", "[gltf][roll]")
{
    Character human = sampleHuman();
    const auto bone = [&](const char* name) { return *findBone(human.skeleton, name); };
    const Chain chain = makeChain(human.skeleton, restInCharacter(human), bone("LeftUpperArm"), bone("LeftHand"),
                                  NodeType::Limb, LimbKind::Arm);
    addNode(human.mapping, {.name = "Arm", .kind = LimbKind::Arm, .extension = chain});
    human.mapping.rollBones = {{bone("LeftUpperArmTwist")}, {bone("LeftForearmTwist")}};
    // The defaults leave a rig's own clip as it is keyed.
    const bool retargeted = human.clips[ClipIndex()].needsRoll = GENERATE(false, true);
    const BoneIndex arm = bone("LeftUpperArm");
    REQUIRE(poseAt(human, 0.5)[arm].isApprox(poseAt(sampleHuman(), 0.5)[arm], 0.01) != retargeted);

    // As other programs read it, with no use of the extras.
    const test::ScratchFolder folder;
    REQUIRE(saveCharacter(human, folder / "out.glb"));
    std::string bytes = readFile(folder / "out.glb").value();
    for (std::size_t at = 0; (at = bytes.find("\"extras\"")) != std::string::npos;)
        bytes[at + 1] = '_';
    checkSameBones(human, importRig(folder.write("plain.glb", bytes)).value().character, 0.5);
}

TEST_CASE("A cancelled glb export leaves the old file whole", "[gltf]")
{
    const test::ScratchFolder folder;
    const auto file = folder.write("out.glb", "old");
    CHECK(saveCharacter(randomCharacter(0), file, Progress({}, [] { return true; })).error().severity ==
          Severity::Cancelled);
    CHECK(readFile(file).value() == "old");
}
