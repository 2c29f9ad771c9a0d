package dev.chartermcp.core.settings;

import java.time.Duration;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.BindContext;
import org.springframework.boot.context.properties.bind.BindHandler;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.source.ConfigurationProperty;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName;
import org.springframework.util.PlaceholderResolutionException;
import org.springframework.util.unit.DataSize;

/** Reports a value that is of the wrong type or out of its {@link Range}, and lets binding go on without it. */
record BadValues(UnaryOperator<String> names, Consumer<String> problems) implements BindHandler {
    @Override
    public @Nullable Object onSuccess(
            ConfigurationPropertyName name, Bindable<?> target, BindContext context, Object value) {
        Range range = target.getAnnotation(Range.class);
        if (range == null || (amountOf(value) >= range.min() && amountOf(value) <= range.max())) {
            return value;
        }
        report(name, target, context);
        return null;
    }

    @Override
    public @Nullable Object onFailure(
            ConfigurationPropertyName name, Bindable<?> target, BindContext context, Exception error) {
        if (error instanceof PlaceholderResolutionException) {
            problems.accept(name + " has a placeholder that nothing sets.");
        } else {
            report(name, target, context);
        }
        return null;
    }

    private void report(ConfigurationPropertyName name, Bindable<?> target, BindContext context) {
        Class<?> type = target.getType().toClass();
        ConfigurationProperty given = context.getConfigurationProperty();
        String shown = given == null || type.isRecord() ? "not valid" : "\"" + given.getValue() + "\"";
        problems.accept("%s is %s; it must be %s."
                .formatted(names.apply(name.toString()), shown, accepted(type, target.getAnnotation(Range.class))));
    }

    private static String accepted(Class<?> type, @Nullable Range range) {
        if (type.isEnum()) {
            return Stream.of(type.getEnumConstants())
                    .map(choice -> choice.toString().toLowerCase(Locale.ROOT))
                    .collect(Collectors.joining(", ", "one of ", ""));
        }
        if (range == null) {
            return type == boolean.class ? "true or false" : "of the type " + type.getSimpleName();
        }
        if (type == DataSize.class) {
            return "a size of at least %dMB"
                    .formatted(DataSize.ofBytes(range.min()).toMegabytes());
        }
        return "a whole number from %d to %d%s"
                .formatted(range.min(), range.max(), type == Duration.class ? ", in milliseconds" : "");
    }

    private static long amountOf(Object value) {
        if (value instanceof Duration duration) {
            return TimeUnit.MILLISECONDS.convert(duration);
        }
        return value instanceof DataSize size ? size.toBytes() : ((Number) value).longValue();
    }
}
