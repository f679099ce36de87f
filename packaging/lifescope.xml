<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-life-pattern">
    <comment>Game of Life pattern</comment>
    <sub-class-of type="text/plain"/>
    <icon name="lifescope"/>
    <glob pattern="*.rle" weight="60"/>
    <glob pattern="*.cells"/>
    <glob pattern="*.lif"/>
    <glob pattern="*.mcl"/>
    <magic priority="60">
      <match type="string" offset="0" value="#CXRLE"/>
      <match type="string" offset="0" value="#Life 1.0"/>
      <match type="string" offset="0" value="[M2]"/>
    </magic>
  </mime-type>
</mime-info>
