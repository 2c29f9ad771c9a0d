package dev.chartermcp.boot.autoconfigure;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.common.Json;
import dev.chartermcp.spi.contract.CatalogueIndex;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.context.annotation.Fallback;
import org.springframework.context.annotation.Profile;
import org.springframework.core.type.AnnotationMetadata;

class HandlerRegistrarTest {
    interface Greet {}

    static class Plain implements Greet {}

    @Fallback
    static class LastResort implements Greet {}

    @Profile("elsewhere")
    static class Elsewhere implements Greet {}

    static class Declared implements Greet {}

    @TempDir
    Path classes;

    @Test
    void springChoosesAmongTheHandlersWhicheverWereScanned() throws IOException {
        assertThat(chosenBeside()).isInstanceOf(Plain.class);
        assertThat(chosenBeside(Plain.class)).isInstanceOf(Plain.class);
        assertThat(chosenBeside(LastResort.class)).isInstanceOf(Plain.class);
    }

    @Test
    void aBeanOfAClassThatTheBuildDidNotListReplacesThem() throws IOException {
        assertThat(chosenBeside(Declared.class)).isInstanceOf(Declared.class);
    }

    private Greet chosenBeside(Class<?>... beans) throws IOException {
        Path index = classes.resolve(CatalogueIndex.HANDLERS);
        Files.createDirectories(index.getParent());
        Json.MAPPER.writeValue(
                index, Map.of(Greet.class.getName(), List.of(Plain.class, LastResort.class, Elsewhere.class)));
        try (var loader = new URLClassLoader(
                        new URL[] {classes.toUri().toURL()}, getClass().getClassLoader());
                var context = new AnnotationConfigApplicationContext()) {
            Stream.of(beans).forEach(context::register);
            new HandlerRegistrar(context.getBeanFactory(), context.getEnvironment(), loader)
                    .registerBeanDefinitions(AnnotationMetadata.introspect(getClass()), context);
            context.refresh();
            return context.getBean(Greet.class);
        }
    }
}
