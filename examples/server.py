"""Serves the Python functions of your module `my_shop` as an environment for tracemend. Needs `pip install mcp`.

Name it in env.yaml as `mcp: { command: python, args: [server.py] }`, with `disposable: true`.
Return a tool's error as the text that your agent was shown, or a replay will count it as drift.
"""

from mcp.server import MCPServer
from mcp.types import ToolAnnotations
import my_shop

server = MCPServer("shop", version="1.0")
world = {}

@server.tool(annotations=ToolAnnotations(readOnlyHint=True))
def get_order(order_id: str) -> str:
    return my_shop.get_order(world["orders"], order_id)

@server.tool()
def refund(order_id: str) -> str:
    return my_shop.refund(world["orders"], order_id)

@server.tool()
def tracemend_reset(trace_id: str, source: dict) -> None:
    world.update(task=source["task_id"], orders=my_shop.load_orders(source["task_id"]))

@server.tool()
def tracemend_verify(messages: list) -> dict:
    return {"reward": float(my_shop.is_solved(world["task"], world["orders"]))}

server.run()
