// What llvmpipe forgives, and other drivers need not.
#include <fmt/format.h>

#include "gpu/engine/kernel/kernel_source.h"
#include "gpu/render/view_shaders.h"
#include "life/core/text.h"
#include "support/helpers.h"
#include "support/shell.h"

namespace lifescope {
namespace {

std::vector<gl::ProgramSource> shaderVariants() {
  std::vector<gl::ProgramSource> sources{{"fullscreen.vert", "textbook.frag", ""}};
  for (const ColourModeInfo& info : colourModes()) {
    sources.push_back(colourSet(info.mode).sources().at(0));
  }
  sources.push_back(exposureSet().sources().at(0));
  for (const Look look :
       {Look::Smooth, Look::Squares, Look::Hexagons, Look::Triangles, Look::Icons}) {
    for (const bool marks : {false, true}) {
      sources.push_back(displaySet(look, marks, Renderer::Target::Window).sources().at(0));
    }
  }
  for (const char* text : {"B3/S23", "B03/S2-a", "345/2/4", "2/13/200", "LifeHistory"}) {
    const Rule rule = parseRule(text);
    const KernelShape shape = KernelShape{}.fittedTo(rule.planes());
    for (const auto& [dead, sparse] : {std::pair{false, false}, {true, true}, {true, false}}) {
      const KernelSpec spec{shape.rows, rule.planes(), dead, sparse};
      for (const int depth : {1, shape.generations}) {
        sources.push_back(stepSource(spec, *rule.compiled(), depth));
      }
      sources.push_back(quickStepSource(spec, *rule.compiled()));
      sources.push_back(probeSource(spec, *rule.compiled()));
      for (int helper = 0; helper < kHelperCount && dead == sparse; ++helper) {
        sources.push_back(helperSource(spec, static_cast<Helper>(helper)));
      }
    }
  }
  for (const char* text :
       {"WireWorld", "LangtonsAnt", "Bosco", "R100,C5,S1,3,B9", "R40,C0,S1,B9,NN"}) {
    const Rule rule = parseRule(text);
    const KernelSpec spec{KernelShape{}.fittedTo(rule.planes()).rows, rule.planes(), true, true};
    sources.push_back(quickStepSource(spec, *rule.compiled()));
    sources.push_back(probeSource(spec, *rule.compiled()));
  }
  return sources;
}

TEST(Shaders, EveryVariantPassesTheKhronosValidator) {
  const ScratchFolder folder;
  for (const gl::ProgramSource& source : shaderVariants()) {
    for (const auto& [name, preamble] :
         {std::pair<std::string, std::string_view>{"gl", gl::kDesktopPreamble},
          {"web", gl::kWebPreamble}}) {
      writeFile(folder / (name + ".vert"),
                gl::shaderText(source.vertexFile, source.generated, preamble));
      writeFile(folder / (name + ".frag"),
                gl::shaderText(source.fragmentFile, source.generated, preamble));
    }
    const Outcome outcome = runShell(
        "glslangValidator -l gl.vert gl.frag && glslangValidator -l web.vert web.frag", folder);
    EXPECT_EQ(outcome.status, 0) << source.fragmentFile << "\n" << outcome.out << outcome.err;
  }
}

TEST(Shaders, KeepToTheCharacterSetOfGlsl330) {
  const auto isAllowed = [](char c) {
    constexpr std::string_view kSymbols = "_.+-/*%<>[](){}^|&~=!:;,?#";
    return isLetter(c) || isDigit(c) || isSpace(c) || kSymbols.find(c) != std::string_view::npos;
  };
  for (const gl::ProgramSource& source : shaderVariants()) {
    for (const std::string& file : {source.vertexFile, source.fragmentFile}) {
      EXPECT_TRUE(std::ranges::all_of(gl::shaderText(file, source.generated), isAllowed)) << file;
    }
  }
}

// A linker may put an output that has no location anywhere.
TEST(Shaders, EveryFragmentOutputHasALocation) {
  for (const gl::ProgramSource& source : shaderVariants()) {
    const std::string text = gl::shaderText(source.fragmentFile, source.generated);
    EXPECT_THAT(text, HasSubstr("\nlayout(location = 0) out ")) << source.fragmentFile;
    EXPECT_THAT(text, ::testing::Not(HasSubstr("\nout "))) << source.fragmentFile;
  }
}

TEST(Shaders, AMisspeltUniformIsAnError) {
  requireOpenGl();
  const gl::Program program(exposureSet().sources().at(0));
  EXPECT_THROW(program.use().set("uNoSuchName", 1), std::logic_error);
}

TEST(Shaders, AnErrorIsPlacedOnItsOwnLineAfterAnInclude) {
  const ScratchFolder folder;
  const gl::ProgramSource source = stepSource({7, 1, false, false}, *Rule::life().compiled(), 1);
  const std::string file = readFile(sourcePath("shaders") / source.fragmentFile);
  const auto main = static_cast<std::ptrdiff_t>(file.find("void main"));
  ASSERT_LT(file.find("#include"), main);
  std::string text = gl::shaderText(source.fragmentFile, source.generated);
  writeFile(folder / "a.frag", text.replace(text.find("void main"), 4, "oops"));
  const auto line = 1 + std::count(file.begin(), file.begin() + main, '\n');
  EXPECT_THAT(runShell("glslangValidator a.frag", folder).out,
              HasSubstr(fmt::format(":{}: ", line)));
}

// softpipe has another compiler and rasteriser than llvmpipe, and only OpenGL 3.3.
TEST(Shaders, AreExactOnASecondDriver) {
  for (const char* rule : {"B3/S23:T150,40", "345/2/4:K40*,30", "B2-a/S12:P50,40"}) {
    const Outcome outcome = runShell(fmt::format(
        "LIBGL_ALWAYS_SOFTWARE=1 GALLIUM_DRIVER=softpipe lifescope verify --rule '{}' --seed 1 "
        "-g 66 --every 22 --kernel 16x7",
        rule));
    EXPECT_EQ(outcome.status, 0) << outcome.out << outcome.err;
    EXPECT_THAT(outcome.out, HasSubstr("softpipe"));
  }
}

}  // namespace
}  // namespace lifescope
