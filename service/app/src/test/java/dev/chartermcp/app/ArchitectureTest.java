package dev.chartermcp.app;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.junit.AnalyzeClasses;
import com.tngtech.archunit.junit.ArchTest;
import com.tngtech.archunit.lang.ArchRule;
import com.tngtech.archunit.lang.syntax.elements.ClassesShouldConjunction;
import com.tngtech.archunit.lang.syntax.elements.ClassesThat;
import java.util.List;
import java.util.stream.Stream;

@AnalyzeClasses(packages = "dev.chartermcp", importOptions = ImportOption.DoNotIncludeTests.class)
class ArchitectureTest {
    private static final List<String> CORE_IN_ORDER =
            List.of("request", "settings", "observe", "backend", "catalogue", "call", "auth", "web");

    @ArchTest
    static final ArchRule theRuntimeKnowsNoCatalogue = nothingIn(
                    "spi", "common", "mcp", "storage", "outbound", "core", "oauth", "boot", "serve")
            .resideInAnyPackage(under("api", "nodes", "catalogues", "embedded", "server", "app"));

    @ArchTest
    static final ArchRule aCatalogueUsesOnlyThePublicApi = nothingIn("catalogues", "api")
            .resideInAnyPackage(
                    under("mcp", "storage", "outbound", "core", "oauth", "boot", "embedded", "server", "app"));

    @ArchTest
    static final ArchRule theProtocolKnowsNoContract = nothingIn("mcp").resideInAnyPackage(under("spi"));

    @ArchTest
    static final ArchRule anEmbeddedBackendKnowsNoServer =
            nothingIn("embedded").resideInAnyPackage(under("core", "oauth", "boot", "catalogues", "server"));

    @ArchTest
    static final ArchRule theServerKnowsNoEmbeddedBackend = nothingIn("server").resideInAnyPackage(under("embedded"));

    @ArchTest
    static final ArchRule theNodeRegistryKnowsNoSpring = nothingIn("nodes").resideInAPackage("org.springframework..");

    @ArchTest
    static final ArchRule onlyServeReadsContractsAtRunTime = nothingIn(
                    "core", "oauth", "boot", "catalogues", "embedded", "server", "app")
            .resideInAnyPackage(under("codegen"));

    @ArchTest
    static void eachPackageOfTheCoreUsesOnlyThoseBeforeIt(JavaClasses classes) {
        for (int i = 1; i < CORE_IN_ORDER.size(); i++) {
            nothingIn(CORE_IN_ORDER.subList(0, i).stream()
                            .map(name -> "core." + name)
                            .toArray(String[]::new))
                    .resideInAnyPackage(under("core." + CORE_IN_ORDER.get(i)))
                    .check(classes);
        }
    }

    private static ClassesThat<ClassesShouldConjunction> nothingIn(String... packages) {
        return noClasses().that().resideInAnyPackage(under(packages)).should().dependOnClassesThat();
    }

    private static String[] under(String... packages) {
        return Stream.of(packages).map(name -> "dev.chartermcp." + name + "..").toArray(String[]::new);
    }
}
