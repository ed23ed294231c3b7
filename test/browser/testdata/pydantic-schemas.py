# Prints pydantic-schemas.json, so that the tests need no Python. That file is from Pydantic 2.13.4.
import datetime, decimal, enum, json, uuid
from typing import Literal, Optional, Union

from pydantic import AnyUrl, BaseModel, Field


class Unit(str, enum.Enum):
    celsius = "c"
    fahrenheit = "f"


class Circle(BaseModel):
    kind: Literal["circle"]
    radius: float = Field(gt=0, lt=1)


class Square(BaseModel):
    kind: Literal["square"]


class Chain(BaseModel):
    next: Optional["Chain"]


class Arguments(BaseModel):
    query: str = Field(min_length=3)
    code: str = Field(pattern=r"^[A-Z]{3}-\d+$")
    step: int = Field(gt=10, multiple_of=7)
    units: set[Unit] = Field(min_length=2)
    figure: Union[Circle, Square] = Field(discriminator="kind")
    chain: Chain
    pair: tuple[int, str]
    price: decimal.Decimal
    when: datetime.datetime
    id: uuid.UUID
    link: AnyUrl
    note: Optional[str] = None
    limit: int = None
    unit: Unit = Unit.celsius


print(json.dumps(Arguments.model_json_schema()))
