package dev.chartermcp.catalogues.ignitionrag.evaluation;

import dev.chartermcp.api.ignitionrag.model.EvaluationDetail;
import dev.chartermcp.api.ignitionrag.tools.GetEvaluationOutput;
import dev.chartermcp.catalogues.ignitionrag.StrictMapping;
import org.mapstruct.Mapper;
import org.mapstruct.Mapping;

@Mapper(config = StrictMapping.class)
interface EvaluationMapper {
    @Mapping(target = "hint", ignore = true)
    @Mapping(target = "missed", ignore = true)
    GetEvaluationOutput toOutput(EvaluationDetail evaluation);
}
