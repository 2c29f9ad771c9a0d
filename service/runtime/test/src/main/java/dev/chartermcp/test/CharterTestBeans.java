package dev.chartermcp.test;

import dev.chartermcp.core.catalogue.Catalogues;
import dev.chartermcp.core.settings.Settings;
import dev.chartermcp.spi.contract.Catalogue;
import dev.chartermcp.spi.contract.CatalogueSource;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Primary;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.util.FileSystemUtils;

/** What {@link CharterTest} adds to a context. It is no {@code @Configuration}, so that no scan can add it to any other. */
final class CharterTestBeans {
    record DataFolder(Path path) implements Closeable {
        @Override
        public void close() throws IOException {
            FileSystemUtils.deleteRecursively(path);
        }
    }

    private final ConfigurableEnvironment environment;
    private final CatalogueSource source;

    CharterTestBeans(ConfigurableApplicationContext context) {
        environment = context.getEnvironment();
        List<Catalogue> labelled =
                CatalogueSource.onClassPath(Objects.requireNonNull(context.getClassLoader())).catalogues().stream()
                        .map(OperationLabels::addTo)
                        .toList();
        source = () -> labelled;
    }

    @Bean(destroyMethod = "stop")
    ScriptedBackend charterScriptedBackend() {
        return new ScriptedBackend(source.catalogues());
    }

    @Bean
    DataFolder charterTestData() throws IOException {
        return new DataFolder(Files.createTempDirectory("charter-test"));
    }

    @Bean
    @Primary
    Settings charterTestSettings(ScriptedBackend backend, DataFolder data) {
        return Settings.inHost(new IsolatedEnvironment(environment, source.catalogues(), backend, data.path()), source);
    }

    @Bean
    TestCredentials charterTestCredentials() {
        return new TestCredentials();
    }

    @Bean
    ToolTester charterToolTester(Catalogues catalogues, TestCredentials credentials, ScriptedBackend backend) {
        return new ToolTester(new ToolTester.Server(catalogues, new McpConnection(environment), credentials, backend));
    }
}
