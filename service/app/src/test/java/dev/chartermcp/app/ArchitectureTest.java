package dev.chartermcp.app;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.junit.AnalyzeClasses;
import com.tngtech.archunit.junit.ArchTest;
import com.tngtech.archunit.lang.ArchRule;
import com.tngtech.archunit.lang.syntax.elements.ClassesShouldConjunction;
import com.tngtech.archunit.lang.syntax.elements.ClassesThat;

@AnalyzeClasses(packages = "dev.chartermcp", importOptions = ImportOption.DoNotIncludeTests.class)
class ArchitectureTest {
    @ArchTest
    static final ArchRule theProtocolKnowsNoCatalogue = nothingIn("dev.chartermcp.mcp..")
            .resideInAnyPackage("dev.chartermcp.spi..", "dev.chartermcp.api..", "dev.chartermcp.nodes..");

    @ArchTest
    static final ArchRule theServerKnowsNoEmbeddedBackend =
            nothingIn("dev.chartermcp.server..").resideInAPackage("dev.chartermcp.embedded..");

    @ArchTest
    static final ArchRule anEmbeddedBackendKnowsNoServer =
            nothingIn("dev.chartermcp.embedded..").resideInAPackage("dev.chartermcp.server..");

    @ArchTest
    static final ArchRule theNodeRegistryKnowsNoSpring =
            nothingIn("dev.chartermcp.nodes..").resideInAPackage("org.springframework..");

    @ArchTest
    static final ArchRule nothingRunsTheGenerator =
            nothingIn("dev.chartermcp..").resideInAPackage("dev.chartermcp.codegen..");

    @ArchTest
    static final ArchRule modulesDependOneWay =
            slices().matching("dev.chartermcp.(*)..").should().beFreeOfCycles();

    private static ClassesThat<ClassesShouldConjunction> nothingIn(String packages) {
        return noClasses().that().resideInAPackage(packages).should().dependOnClassesThat();
    }
}
