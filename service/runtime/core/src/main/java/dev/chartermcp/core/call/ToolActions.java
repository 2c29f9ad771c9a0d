package dev.chartermcp.core.call;

import static java.util.Objects.requireNonNull;

import dev.chartermcp.common.InvalidSettingsException;
import dev.chartermcp.spi.ToolHandler;
import dev.chartermcp.spi.contract.Binding;
import dev.chartermcp.spi.contract.Catalogue;
import dev.chartermcp.spi.contract.CatalogueIndex;
import dev.chartermcp.spi.contract.Tool;
import java.util.List;
import java.util.Map;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.ResolvableType;
import org.springframework.stereotype.Component;
import org.springframework.util.ClassUtils;

/** Finds what a tool does: its binding, or else the bean that implements its generated interface. */
@Component
final class ToolActions {
    private final ConfigurableListableBeanFactory beans;
    private final Map<String, Map<String, String>> interfaces;

    ToolActions(ConfigurableApplicationContext context) {
        this.beans = context.getBeanFactory();
        this.interfaces = CatalogueIndex.toolInterfaces(requireNonNull(beans.getBeanClassLoader()));
    }

    @SuppressWarnings("unchecked") // The input's class is the interface's own type argument.
    ToolAction of(Tool tool, Catalogue catalogue) {
        Binding binding = tool.binding();
        if (binding != null) {
            return new BoundAction(tool, binding, catalogue.backend().operation(binding.operationId()));
        }
        String name = requireNonNull(
                interfaces.getOrDefault(catalogue.name(), Map.of()).get(tool.name()), tool.name());
        Class<?> type = ClassUtils.resolveClassName(name, beans.getBeanClassLoader());
        if (beans.getBeanNamesForType(type).length == 0) {
            throw new InvalidSettingsException(List.of(
                    "The tool %s has no handler: no bean implements %s. The goal \"handlers\" of charter-maven-plugin registers each class that does."
                            .formatted(tool.name(), name)));
        }
        Class<?> input =
                ResolvableType.forClass(ToolHandler.class, type).getGeneric(0).toClass();
        return ToolAction.of((Class<Object>) input, (ToolHandler<Object, ?>) beans.getBean(type));
    }
}
