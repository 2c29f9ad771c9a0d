package dev.chartermcp.pact;

import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.contentOf;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaPackage;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.library.dependencies.SliceAssignment;
import com.tngtech.archunit.library.dependencies.SliceIdentifier;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Rules for every module at once. They are here because this one is built last. */
class RepositoryTest {
    private static final Path ROOT =
            Path.of(System.getProperty("charter.contracts")).getParent();

    @Test
    void noPackagesFormACycleAtAnyDepth() throws IOException {
        List<Path> compiled = modules().stream()
                .map(module -> module.resolve("target/classes"))
                .filter(Files::isDirectory)
                .toList();
        JavaClasses classes = new ClassFileImporter().importPaths(compiled);
        assertThat(classes.containPackage("dev.chartermcp.codegen")).isTrue();

        JavaPackage top = classes.getPackage("dev.chartermcp");
        Stream.concat(Stream.of(top), top.getSubpackagesInTree().stream())
                .filter(parent -> !parent.getSubpackages().isEmpty())
                .forEach(parent -> slices().assignedFrom(new PartsOf(parent.getName()))
                        .should()
                        .beFreeOfCycles()
                        .check(classes));
    }

    @Test
    void theRuntimeNamesNeitherCatalogue() throws IOException {
        Pattern named = Pattern.compile("(?i)ignition|miadi|\\bign_");
        try (Stream<Path> files = Files.walk(ROOT.resolve("service/runtime"))) {
            assertThat(files.filter(Files::isRegularFile)
                            .filter(file -> !ROOT.relativize(file).toString().contains("target")))
                    .isNotEmpty()
                    .filteredOn(file ->
                            named.matcher(contentOf(file.toFile(), UTF_8)).find())
                    .isEmpty();
        }
    }

    private static List<Path> modules() throws IOException {
        return Pattern.compile("<module>(.*)</module>")
                .matcher(Files.readString(ROOT.resolve("pom.xml")))
                .results()
                .map(module -> ROOT.resolve(module.group(1)))
                .toList();
    }

    /** A package's own classes are one part, and each subpackage with all below it is another. */
    private record PartsOf(String parent) implements SliceAssignment {
        @Override
        public SliceIdentifier getIdentifierOf(JavaClass type) {
            String name = type.getPackageName() + ".";
            return name.startsWith(parent + ".")
                    ? SliceIdentifier.of(
                            parent, name.substring(parent.length() + 1).split("\\.", 2)[0])
                    : SliceIdentifier.ignore();
        }

        @Override
        public String getDescription() {
            return "the parts of " + parent;
        }
    }
}
