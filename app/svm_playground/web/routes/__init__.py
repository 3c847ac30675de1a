"""One module of routes for each part of the API."""

from fastapi import APIRouter

from svm_playground.web.large_json import LargeJsonRoute


def router_for(tag: str) -> APIRouter:
    """A router whose routes are listed under `tag` in the reference."""
    return APIRouter(tags=[tag], route_class=LargeJsonRoute)
