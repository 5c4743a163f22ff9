#pragma once

#include <QOpenGLFunctions_3_3_Core>
#include <QOpenGLShaderProgram>

#include <functional>
#include <memory>
#include <optional>

namespace rigwright {

/// Which of a figure's triangles to draw.
enum class Portion { All, Body, Cutters };

/// Subtracts Boolean Cutters from a figure pixel by pixel, so the cut follows any pose at no cost in geometry.
///
/// It peels the cutters into layers of depth, and counts the body's crossings in front of each layer. The mesh shader
/// then drops the body where it is inside a cutter, and keeps a cutter's far side where that is inside the body.
/// Its context must be current for the whole of its life.
class CutterPass : private QOpenGLFunctions_3_3_Core {
public:
    /// Draws a portion with this program, whose vertex stage is the meshes' own.
    using Draw = std::function<void(QOpenGLShaderProgram&, Portion)>;

    /// It uses two texture units, from `firstUnit`.
    explicit CutterPass(int firstUnit);
    ~CutterPass() override;
    CutterPass(const CutterPass&) = delete;
    CutterPass& operator=(const CutterPass&) = delete;

    /// Returns the driver's complaint, or nothing on success.
    [[nodiscard]] std::optional<QString> initialize();

    /// Call it before a figure is drawn cut. It leaves the framebuffer and the blending as the scene has them.
    void measure(const Draw& draw);
    /// Until the next measure, nothing is cut out of the body.
    void forget() { m_layerCount = 0; }
    /// Readies a bound program to draw that portion as last measured. `All` is drawn uncut.
    void setUniforms(QOpenGLShaderProgram& program, Portion portion) const;

private:
    struct Targets;

    void makeTargets(QSize pixels);
    void peel(const Draw& draw);
    void count(const Draw& draw);

    int m_firstUnit;
    int m_layerCount = 0;
    QOpenGLShaderProgram m_peel;
    QOpenGLShaderProgram m_count;
    std::unique_ptr<Targets> m_targets;
};

} // namespace rigwright
