package dev.chartermcp.catalogues.miadi;

import dev.chartermcp.spi.HasOtherFields;
import org.mapstruct.AfterMapping;
import org.mapstruct.MappingTarget;

/** A mapper that passes on the fields that the contract lacks, as a bound tool would. */
public interface LosslessMapper {
    @AfterMapping
    default void keepOtherFields(HasOtherFields source, @MappingTarget HasOtherFields target) {
        target.otherFields().putAll(source.otherFields());
    }
}
