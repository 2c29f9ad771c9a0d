package dev.chartermcp.boot.autoconfigure;

import dev.chartermcp.core.catalogue.SourceStatus;
import dev.chartermcp.spi.contract.CatalogueIndex;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.beans.factory.support.BeanDefinitionRegistry;
import org.springframework.context.annotation.AnnotatedBeanDefinitionReader;
import org.springframework.context.annotation.ImportBeanDefinitionRegistrar;
import org.springframework.core.env.Environment;
import org.springframework.core.type.AnnotationMetadata;
import org.springframework.util.ClassUtils;

/**
 * Makes a bean of each handler that the build found, unless it is one already or the application has
 * declared another for that tool. It is lazy, so the handlers of a catalogue that is not served are never made.
 */
record HandlerRegistrar(BeanFactory beans, Environment environment, ClassLoader loader)
        implements ImportBeanDefinitionRegistrar {
    @Override
    public void registerBeanDefinitions(AnnotationMetadata importer, BeanDefinitionRegistry registry) {
        // A source that is served with no build has no handlers, even if it shares a name with a built catalogue.
        if (!beansOf(SourceStatus.class.getName()).isEmpty()) {
            return;
        }
        var reader = new AnnotatedBeanDefinitionReader(registry, environment);
        List<String> unregistered = CatalogueIndex.handlers(loader).entrySet().stream()
                .filter(tool -> beansOf(tool.getKey())
                        .equals(tool.getValue().stream()
                                .flatMap(name -> beansOf(name).stream())
                                .collect(Collectors.toSet())))
                .flatMap(tool -> tool.getValue().stream())
                .distinct()
                .filter(name -> beansOf(name).isEmpty())
                .toList();
        for (String name : unregistered) {
            reader.registerBean(
                    ClassUtils.resolveClassName(name, loader), name, null, definition -> definition.setLazyInit(true));
        }
    }

    private Set<String> beansOf(String type) {
        return Set.of(((ListableBeanFactory) beans)
                .getBeanNamesForType(ClassUtils.resolveClassName(type, loader), true, false));
    }
}
