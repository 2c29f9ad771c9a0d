package dev.chartermcp.codegen.openapi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chartermcp.codegen.Workspace;
import dev.chartermcp.codegen.model.CatalogueContract;
import dev.chartermcp.codegen.naming.Packages;
import dev.chartermcp.codegen.output.Javac;
import dev.chartermcp.codegen.source.Folders;
import io.swagger.v3.oas.models.OpenAPI;
import io.swagger.v3.parser.OpenAPIV3Parser;
import java.io.IOException;
import java.lang.reflect.Method;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.web.server.ServerWebExchange;
import org.springframework.web.service.annotation.HttpExchange;

class CharterGeneratorTest {
    private static final Packages ACME = new Packages("com.acme");

    @TempDir
    Path contracts;

    @TempDir
    Path build;

    @Test
    void cataloguesMaySharePathsTagsOperationIdsAndClassNames() throws Exception {
        Workspace both = Workspace.library(contracts);
        for (String file : List.of("catalogue.yaml", "backend.openapi.yaml", "shapes/Book.json")) {
            both.write(
                    "book-shop/" + file,
                    both.text("library/" + file)
                            .replace("name: library", "name: book-shop")
                            .replace("shelf", "price"));
        }
        try (URLClassLoader classes = Javac.compile(both, build, ACME).loader()) {
            for (String api : List.of("com.acme.api.library", "com.acme.api.bookshop")) {
                Class<?> book = classes.loadClass(api + ".model.Book");
                Method client =
                        classes.loadClass(api + ".client.BooksClient").getMethod("replaceBook", String.class, book);
                Method server = classes.loadClass(api + ".server.BooksApi")
                        .getMethod("replaceBook", String.class, book, ServerWebExchange.class);
                assertThat(List.of(client, server))
                        .extracting(method ->
                                method.getAnnotation(HttpExchange.class).url())
                        .containsOnly("/books/{bookId}");
            }
            assertThat(classes.loadClass("com.acme.api.bookshop.model.Book")).hasPublicMethods("getPrice");
            assertThat(classes.loadClass("com.acme.nodes.types.NodeType").getEnumConstants())
                    .hasSize(1);
        }
        assertThat(Folders.filesUnder(build).map(file -> build.relativize(file).toString()))
                .noneMatch(path -> path.contains("chartermcp") || path.endsWith("pom.xml"));
    }

    @Test
    void aCatalogueMayHaveNoOperations() throws IOException {
        Workspace library =
                Workspace.library(contracts).write("library/backend.openapi.yaml", "{openapi: 3.1.0, paths: {}}");
        Files.delete(contracts.resolve("library/tools/get_book.json"));
        Javac javac = Javac.compile(library, build, ACME);
        assertThat(javac.succeeded()).as(javac.messages()).isTrue();
        assertThat(Folders.filesUnder(javac.classes()).map(Folders::nameOf))
                .contains("LendBookTool.class")
                .noneMatch(name -> name.contains("Client"));
    }

    @Test
    void theDescriptionChangesWithTheGenerator() {
        List<CatalogueContract> catalogues = Workspace.library(contracts).load();
        assertThat(Stream.of("one", "one", "two")
                        .map(digest -> new OpenAPIV3Parser()
                                .readContents(BackendsDocument.of(catalogues, ACME, digest))
                                .getOpenAPI()
                                .toString())
                        .distinct())
                .hasSize(2);
    }

    @Test
    void anyOtherDescriptionIsRefused() {
        OpenAPI other = new OpenAPIV3Parser()
                .readContents("{openapi: 3.0.3, paths: {/a: {get: {responses: {}}}}}".replaceAll("[\\w/.]+", "\"$0\""))
                .getOpenAPI();
        assertThatThrownBy(() -> new CharterGenerator().preprocessOpenAPI(other))
                .hasMessageContaining("Set inputSpec to");
    }
}
