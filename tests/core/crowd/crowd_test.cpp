#include "core/crowd/crowd.hpp"
#include "core/crowd/skin_budget.hpp"
#include "core/formats/common/files.hpp"
#include "core/io/save_character.hpp"
#include "core/motion/frames.hpp"
#include "core/motion/joint_places.hpp"
#include "core/pose/poser.hpp"
#include "core/retarget/ground.hpp"
#include "tests/core/retarget/performers.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/disturb.hpp"
#include "tests/support/mapped_figure.hpp"
#include "tests/support/scratch_folder.hpp"

#include <atomic>
#include <cstdlib>
#include <sstream>

using namespace rigwright;
using namespace rigwright::test;

namespace {

std::atomic<std::size_t> allocations{0};

Character withWalkOf(Character character, const Character& source)
{
    const Clip walk = valueOf(retargetClip(source, firstClip(source), character,
                                           {.travel = Travel::RootMotion, .bodyContacts = false}))
                          .clip;
    character.clips = {};
    character.clips.add(walk);
    return character;
}

Crowd crowdOf(const Character& character, const CrowdSettings& settings, const std::vector<CrowdClip>& clips = {{}})
{
    return valueOf(Crowd::create(character, clips, settings));
}

/// Whether an upright plane parts two sets of points.
bool areApart(const Eigen::Matrix3Xd& one, const Eigen::Matrix3Xd& other)
{
    return std::ranges::any_of(std::views::iota(0, 180), [&](int step) {
        const Eigen::RowVector3d normal(std::cos(toRadians(2 * step)), 0, std::sin(toRadians(2 * step)));
        return (normal * one).maxCoeff() < (normal * other).minCoeff();
    });
}

enum Act : std::uint8_t { Walk, Stroll, Run, Stand, Wave };

/// The stroll is a capture: it faces east, far from the origin, and ends in mid step.
const Character& actor()
{
    static const Character made = [] {
        Character character = withWalkOf(walker(), walker());
        const Clip walk = firstClip(character);
        const Skeleton& skeleton = character.skeleton;
        const Vec3 stride = footingOf(character, sampleClip(skeleton, walk, walk.duration)) -
                            footingOf(character, sampleClip(skeleton, walk, 0));
        const auto played = [&](double seconds, double pace, const Affine& place) {
            const auto frameAt = [&](double time) {
                const double laps = std::floor(time * pace / walk.duration);
                ModelPose pose = poseAt(character, walk, time * pace - laps * walk.duration);
                for (Affine& bone : pose)
                    bone = place * Eigen::Translation3d(laps * stride) * bone;
                return ClipFrame{toLocal(skeleton, pose, characterFromSource(character.space))};
            };
            character.clips.add(valueOf(clipFromFrames(skeleton, evenTimes(seconds, 30), frameAt, {})));
        };
        played(3.4 * walk.duration, 0.9, toAffine({{7, 0, -3}, rotationAbout(Vec3::UnitY(), toRadians(90))}));
        played(walk.duration / 2, 2, Affine::Identity());
        character.clips.add(Posing(character).held());
        character.clips.add(clipThrough(
            character, {restPose(skeleton), Posing(character).turn("LeftUpperArm", Vec3::UnitZ(), 80).local()}, 2));
        return character;
    }();
    return made;
}

std::vector<CrowdClip> acts(std::initializer_list<std::pair<Act, double>> weights)
{
    std::vector<CrowdClip> clips;
    for (const auto& [act, weight] : weights)
        clips.push_back({static_cast<ClipIndex>(act), weight});
    return clips;
}

Vec3 facingOf(const Crowd& crowd, std::size_t member)
{
    return Quatf(crowd.jointsOf(member)[toSize(boneNamed(actor(), "Hips"))].turn.data()).cast<double>() * Vec3::UnitZ();
}

} // namespace

// Counts what this program allocates, which is why the crowd's tests are a program of their own.
// AddressSanitizer has its own of each form, so every form that ends in the `delete`s below is replaced.
[[gnu::noinline]] void* operator new(std::size_t size, const std::nothrow_t&) noexcept
{
    ++allocations;
    return std::malloc(size);
}

[[gnu::noinline]] void* operator new(std::size_t size)
{
    if (void* memory = operator new(size, std::nothrow))
        return memory;
    throw std::bad_alloc();
}

[[gnu::noinline]] void operator delete(void* memory) noexcept
{
    std::free(memory);
}

[[gnu::noinline]] void operator delete(void* memory, std::size_t) noexcept
{
    std::free(memory);
}

TEST_CASE("The lanes agree with the ordinary path", "[crowd]")
{
    const auto [source, name] = GENERATE(std::pair(&walker, "game mannequin"), std::pair(&dog, "stag"));
    const CrowdLanes lanes = GENERATE(CrowdLanes::Portable, CrowdLanes::Avx2);
    CAPTURE(name, nameOf(lanes));
    Crowd crowd = crowdOf(withWalkOf(mappedBody(name), source()), {.count = 203, .hilliness = 1});
    crowd.setLanes(lanes);

    for (const double seconds : {0.0, 0.37, -2.5, 86'400.1}) {
        crowd.pose(seconds);
        double metres = 0;
        double degrees = 0;
        for (std::size_t member = 0; member < crowd.members().size(); ++member) {
            metres = std::max(metres, furthestApart(crowd.modelPoseOf(member), crowd.plainPoseOf(member, seconds)));
            degrees = std::max(degrees, degreesApart(crowd.modelPoseOf(member), crowd.plainPoseOf(member, seconds)));
        }
        CHECK(metres < 5e-4);
        CHECK(degrees < 0.1);
    }
}

TEST_CASE("A member of the character's own build moves as the editor plays the retargeted clip", "[crowd]")
{
    const Character character = withWalkOf(mappedBody("game mannequin"), walker());
    REQUIRE(!character.mapping.rollBones.empty());
    const Clip& clip = firstClip(character);
    Crowd crowd = crowdOf(character, {.count = 1, .sizeVariety = 0, .proportionVariety = 0, .paceVariety = 0});
    const double reelSeconds = std::ceil(4 / clip.duration) * clip.duration;
    Poser poser(character);

    for (const double seconds : {0.1, 0.5, 0.9}) {
        crowd.pose(seconds - crowd.members()[0].phase * reelSeconds);
        ModelPose wanted = poser.pose({.clip = ClipTime{{}, seconds}}).bones;
        const Vec3 shift = crowd.positionOf(0) - wanted[boneNamed(character, "hips")].translation();
        for (Affine& bone : wanted)
            bone.pretranslate(shift);
        for (const BoneIndex bone : wanted.indices()) // A crowd has no use for an engine's IK markers.
            if (character.skeleton[bone].name.starts_with("ik"))
                wanted[bone] = crowd.modelPoseOf(0)[bone];
        CHECK(std::abs(shift.y()) < 1e-4);
        // The crowd plants the clip's feet again, which moves a knee a little.
        CHECK(furthestApart(crowd.modelPoseOf(0), wanted) < 2e-3);
        CHECK(degreesApart(crowd.modelPoseOf(0), wanted) < 0.4);
    }
}

TEST_CASE("Every member has a foot planted on the hills", "[crowd]")
{
    const Character& character = walker();
    Crowd crowd = crowdOf(character, {.count = 60, .hilliness = 1});
    const ModelPose rest = restInCharacter(character);
    const auto jointsAt = [&](double seconds) {
        crowd.pose(seconds);
        return std::vector(crowd.joints().begin(), crowd.joints().end());
    };
    const auto before = jointsAt(0.5);
    const auto after = jointsAt(0.51);

    Bounds places;
    for (std::size_t member = 0; member < crowd.members().size(); ++member) {
        CAPTURE(member);
        places.extend(crowd.positionOf(member));
        double lowest = 1;
        double slowest = 1;
        for (const char* name : {"LeftFoot", "RightFoot", "LeftToes", "RightToes"}) {
            const BoneIndex bone = boneNamed(character, name);
            const std::size_t index = member * crowd.jointsPerMember() + toSize(bone);
            const Vec3f at(after[index].position.data());
            const double height = (at.y() - groundHeight(crowd.hills(), at.x(), at.z())) *
                                  groundNormal(crowd.hills(), at.x(), at.z()).y();
            lowest = std::min(lowest, height - rest[bone].translation().y() * after[index].scale);
            slowest = std::min<double>(slowest, (at - Vec3f(before[index].position.data())).norm() / 0.01);
        }
        CHECK(lowest == Approx(0).margin(0.005));
        CHECK(slowest < 0.06); // Metres a second, in a walk of more than one.
    }
    CHECK(places.sizes().y() > 1);
    CHECK(places.diagonal().norm() < 2 * crowd.radius());
}

TEST_CASE("Members differ from each other, and stay the same as the crowd grows", "[crowd]")
{
    Crowd crowd = crowdOf(dog(), {.count = 2});
    const CrowdMember first = crowd.members()[0];
    const CrowdMember second = crowd.members()[1];
    REQUIRE(crowd.setSettings({.count = 1000, .sizeVariety = 0.15}));

    CHECK((first.size != second.size && first.legs != second.legs && first.arms != second.arms));
    CHECK((first.phase != second.phase && first.colour != second.colour && first.seed != second.seed));
    CHECK(crowd.members()[1].seed == second.seed);
    CHECK(crowd.joints().size() == 1000 * dog().skeleton.size());
    const auto [least, most] = std::ranges::minmax(crowd.members(), {}, &CrowdMember::size);
    CHECK(least.size == Approx(0.85).margin(0.005));
    CHECK(most.size == Approx(1.15).margin(0.005));
    CHECK_THAT(errorOf(crowd.setSettings({.count = 0})), Catch::Contains("from 1 to 100,000"));
}

TEST_CASE("Members share out the time by weight, and never jump or meet", "[crowd]")
{
    const CrowdLayout layout = GENERATE(CrowdLayout::Street, CrowdLayout::Audience);
    const bool street = layout == CrowdLayout::Street;
    const auto clips = acts({{Walk, 0.1}, {Stroll, 0.3}, {Run, 0.2}, {Stand, 0.1}, {Wave, 0.3}});
    Crowd crowd = crowdOf(actor(), {.count = 80, .layout = layout, .sizeVariety = 0.3, .gap = 0, .seconds = 20}, clips);

    constexpr int frames = 20 * 30;
    const std::vector<BoneIndex> bones = bodyBones(actor());
    std::map<ClipIndex, double> shares;
    std::vector<CrowdJoint> before;
    double longestStep = 0;
    int meetings = 0;
    int fading = 0;
    for (int frame = 0; frame < frames; ++frame) {
        crowd.pose(frame / 30.0);
        for (std::size_t joint = 0; joint < before.size(); ++joint)
            longestStep = std::max<double>(
                longestStep,
                (Vec3f(crowd.joints()[joint].position.data()) - Vec3f(before[joint].position.data())).norm());
        before.assign(crowd.joints().begin(), crowd.joints().end());
        std::vector<Eigen::Matrix3Xd> bodies;
        for (std::size_t member = 0; member < 80; ++member) {
            shares[crowd.playOf(member, frame / 30.0).clip] += 1.0 / (80 * frames);
            fading += crowd.playOf(member, frame / 30.0).fadingIn ? 1 : 0;
            if (frame % 10 != 0)
                continue;
            Eigen::Matrix3Xd body(3, std::ssize(bones));
            for (Eigen::Index column = 0; const BoneIndex bone : bones)
                body.col(column++) = Vec3f(crowd.jointsOf(member)[toSize(bone)].position.data()).cast<double>();
            meetings += static_cast<int>(
                std::ranges::count_if(bodies, [&](const Eigen::Matrix3Xd& other) { return !areApart(body, other); }));
            bodies.push_back(body);
        }
    }
    CHECK(meetings == 0);
    CHECK(fading > 0);
    CHECK(longestStep < (street ? 0.35 : 0.1)); // A runner's foot, and a waving hand.
    for (const CrowdClip& each : clips) {
        const double standing = each.clip >= static_cast<ClipIndex>(Stand) ? each.weight / 0.4 : 0;
        CHECK(shares[each.clip] == Approx(street ? each.weight : standing).margin(0.04));
    }
}

TEST_CASE("A street walks both ways and faces its way, and an audience faces its point", "[crowd]")
{
    Crowd crowd = crowdOf(actor(), {.count = 40}, acts({{Stroll, 1}}));
    crowd.pose(0);
    std::vector<Vec3> starts;
    starts.reserve(40);
    for (std::size_t member = 0; member < 40; ++member)
        starts.push_back(crowd.positionOf(member));
    crowd.pose(5);
    int north = 0;
    for (std::size_t member = 0; member < 40; ++member) {
        const Vec3 way = crowd.positionOf(member) - starts[member];
        CHECK(std::abs(way.z()) > 3);
        CHECK(std::abs(way.x()) < 0.15);
        CHECK(angleBetween(way, facingOf(crowd, member)) < toRadians(15));
        north += way.z() > 0 ? 1 : 0;
    }
    CHECK(north == Approx(20).margin(2));

    crowd = crowdOf(actor(), {.count = 40, .layout = CrowdLayout::Audience}, acts({{Stand, 1}}));
    crowd.pose(1);
    for (std::size_t member = 0; member < 40; ++member)
        CHECK(angleBetween(rejectFrom(crowd.field().watcher - crowd.positionOf(member), Vec3::UnitY()),
                           facingOf(crowd, member)) < toRadians(3));
}

TEST_CASE("A long limb is stretched along the axes that its bone names", "[crowd]")
{
    Character character = walker();
    const BoneIndex thigh = boneNamed(character, "LeftUpperLeg");
    character.boneSettings[thigh].posing.stretchAxes = {AxisScaling::NoScale, AxisScaling::Uniform,
                                                        AxisScaling::NoScale};
    Crowd crowd = crowdOf(character, {.count = 1, .sizeVariety = 0, .proportionVariety = 0.3});
    crowd.pose(0);

    const double ratio = crowd.jointsOf(0)[toSize(thigh)].scale;
    REQUIRE(std::abs(ratio - 1) > 0.02);
    CHECK(decompose(crowd.modelPoseOf(0)[thigh]).scale.isApprox(Vec3(1, ratio, 1), 1e-4));
    CHECK(decompose(crowd.plainPoseOf(0, 0)[thigh]).scale.isApprox(Vec3(1, ratio, 1), 1e-4));
}

TEST_CASE("A written crowd keeps its bones' lengths under a root that is scaled up", "[crowd]")
{
    constexpr double scale = 100;
    Character character = withoutSkin(walker());
    for (Bone& bone : character.skeleton)
        if (bone.parent)
            bone.parentFromBone.translation /= scale;
        else
            bone.parentFromBone.scale *= scale;
    character.clips = {};
    character.clips.add(Posing(character).held());
    Crowd crowd = crowdOf(character, {.count = 1, .sizeVariety = 0, .proportionVariety = 0});
    const ScratchFolder folder;

    REQUIRE(saveCrowd(character, crowd, folder / "crowd.usda"));

    const std::string text = valueOf(readFile(folder / "crowd.usda"));
    std::istringstream numbers(text.substr(text.find("float3[] translations = ", text.find("Member0"))));
    for (const Bone& bone : character.skeleton) {
        Vec3 written;
        char comma = 0;
        numbers.ignore(100, '(') >> written.x() >> comma >> written.y() >> comma >> written.z();
        if (bone.parent)
            CHECK(scale * written.norm() == Approx(scale * bone.parentFromBone.translation.norm()).margin(2e-5));
    }
}

TEST_CASE("A frame allocates nothing, and is the same on any number of threads", "[crowd]")
{
    Crowd crowd = crowdOf(dog(), {.count = 2001});
    crowd.setThreads(1);
    crowd.pose(1.5);
    const std::vector alone(crowd.joints().begin(), crowd.joints().end());
    crowd.setThreads(0);
    crowd.pose(0);

    const std::size_t before = allocations;
    crowd.pose(1.5);
    const std::size_t after = allocations;

    CHECK(before > 0);
    CHECK(after == before);
    CHECK(std::ranges::equal(alone, crowd.joints(), [](const CrowdJoint& a, const CrowdJoint& b) {
        return a.turn == b.turn && a.position == b.position;
    }));
}

TEST_CASE("The skins that can be afforded go by what is worn", "[crowd]")
{
    const auto wardrobe = [](std::size_t triangles) {
        auto geometry = std::make_shared<std::remove_cvref_t<decltype(*Mesh().geometry)>>();
        geometry->triangles.resize(triangles);
        Character character;
        VariantGroup& coats = character.body.variants.emplace_back(VariantGroup{"Coats"});
        for (const char* name : {"red", "green", "blue", "grey"}) {
            character.meshes.push_back({.name = name, .geometry = geometry});
            coats.members.push_back({name});
        }
        return character;
    };
    CHECK(affordableSkins(wardrobe(9'900)) == 20);
    CHECK(affordableSkins(wardrobe(500'000)) == 6);
}
