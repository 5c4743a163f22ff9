#pragma once

#include "core/formats/common/opened.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/rig_files.hpp"

namespace rigwright::test {

/// A rig that was read, with what the tests ask of it. Positions are in the file's own space.
struct Imported : Opened {
    [[nodiscard]] const Bone& bone(std::string_view name) const;
    [[nodiscard]] std::vector<std::string> names() const;
    [[nodiscard]] Vec3 position(std::string_view name, Transform SourcePoses::*pose = &SourcePoses::saved) const;
    [[nodiscard]] Vec3 positionAt(std::string_view name, double seconds, ClipIndex clip = {}) const;
    [[nodiscard]] std::vector<Vec3> vertices(Transform SourcePoses::*pose, std::size_t mesh = 0) const;
    /// Every warning's place and cause, a line each.
    [[nodiscard]] std::string repairs() const;
};

/// These fail the test if the file is refused.
[[nodiscard]] Imported imported(const std::filesystem::path& file);
[[nodiscard]] Imported imported(std::string_view name, std::string_view bytes);

/// The place and cause of the refusal. Fails the test if the file is read, or the refusal does not name it.
[[nodiscard]] std::string refusalOf(std::string_view name, std::string_view bytes);

/// `CHECK_THAT(point, IsAt(1, 2, 3))`, to within what floats can hold.
class IsAt : public Catch::MatcherBase<Vec3> {
public:
    IsAt(double x, double y, double z) : m_expected(x, y, z) {}
    explicit IsAt(Vec3 expected) : m_expected(std::move(expected)) {}

    bool match(const Vec3& point) const override { return (point - m_expected).norm() < 1e-4; }

protected:
    std::string describe() const override;

private:
    Vec3 m_expected;
};

} // namespace rigwright::test
